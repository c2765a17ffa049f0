#include "analysis/turn/decision_sampler.h"

#include <cmath>
#include <deque>
#include <map>

#include "analysis/distill/simple_rule.h"
#include "analysis/turn/rule_terms.h"
#include "base/parallel.h"
#include "sim/turn/matchup.h"
#include "strategies/turn/exact/best_play.h"
#include "strategies/turn/formula.h"
#include "strategies/turn/heuristics.h"

namespace dicelab::turn {
namespace {

/// These count the work of judging, in about nanoseconds: of a usual sample, and of one decision at least.
constexpr double kWorkOfSample = 3e9;
constexpr double kLeastWorkOfDecision = 5e4;

struct MetDecision {
    State state;
    double times = 0;
};

/// The keys sort by the scores, so an evaluator that works out a standing at a time meets each only once.
using MetDecisions = std::map<std::string, MetDecision>;

void play_game(const Matchup& table, const Entry& entry, std::vector<State>& decisions) {
    // A rule that never banks would play a game on its own for ever.
    constexpr std::size_t kMostDecisions = 20'000;
    State state = table.first_state(entry.starter);
    Stream dice(entry.key, Purpose::dice);
    while (state.next() != State::Next::nothing) {
        const Player& player = table.player(state.seat());
        if (state.seat() != 0 && !table.rules().lasting) {
            state.finish_turn(player.play_turn(state.standing(), entry.key, dice, state.turns_played()));
            continue;
        }
        if (state.seat() == 0 && state.next() == State::Next::choice && state.has_choice()) decisions.push_back(state);
        if (decisions.size() > kMostDecisions) throw InputError("a game has more than {} decisions", kMostDecisions);
        state.apply(state.next_move(player.strategy(), entry.key));
    }
}

/// Returns how many games it took.
std::uint64_t meet_decisions(const Matchup& table, const Sampling& sampling, MetDecisions& met) {
    constexpr std::size_t kGamesAtOnce = 16;
    // Best play works out each of its turns anew, so it plays fewer where that is slow.
    constexpr double kWorkOfQuickTurn = 2e7;
    const double slowness = std::max(1.0, table.player(0).strategy().work_of_outlook() / kWorkOfQuickTurn);
    const auto wanted = static_cast<std::uint64_t>(std::ceil(static_cast<double>(sampling.decisions) / slowness));
    std::uint64_t games = 0;
    for (std::uint64_t count = 0; count < wanted && games < wanted; games += kGamesAtOnce) {
        std::array<std::vector<State>, kGamesAtOnce> by_game;
        for_each_index(0, kGamesAtOnce, [&](std::size_t i) {
            play_game(table, sampling.schedule.entry(sampling.first_entry + games + i, table.players()), by_game[i]);
        });
        for (const std::vector<State>& decisions : by_game) {
            count += decisions.size();
            for (const State& state : decisions)
                met.try_emplace(state.key(), MetDecision{state}).first->second.times += 1;
        }
    }
    return games;
}

/// Holds the formulas of one form's terms.
struct FormTerms {
    FormTerms(const Rules& rules, int players, RuleForm form) {
        for (const RuleTerm& term : rule_terms(rules, players, form))
            terms.emplace_back(term.text, rules, players, form != RuleForm::thresholds);
        if (form == RuleForm::prices) base.emplace(std::string(kBaseOfPrices), rules, players, true);
    }

    std::deque<Formula> terms;
    std::optional<Formula> base;
};

/// A scribe is asked as a strategy is, and writes down what a rule would see of each option.
class Scribe final : public StopRule {
  public:
    /// `worths` are by choice.
    Scribe(const FormTerms& formulas, RuleForm form, std::span<const double> worths, DecisionTable& table)
        : formulas_(formulas), form_(form), worths_(worths), table_(table) {}

    std::size_t choose(const Decision& decision) const override {
        if (form_ != RuleForm::thresholds) {
            for (const Choice& choice : decision.choices)
                add(decision, choice, choice, choice,
                    formulas_.base ? formulas_.base->evaluate(decision, choice, choice) : 0, !choice.stops());
            return 0;
        }
        // Where `stop-if` is not asked, it has only the one option.
        const std::size_t before = table_.loss.size();
        const Choice& taken = decision.choices[StopRule::choose(decision)];
        if (table_.loss.size() == before) add(decision, taken, taken, taken, 0, false);
        return 0;
    }

  private:
    bool stops(const Decision& decision, const PlainChoices& plain) const override {
        add(decision, *plain.stop, *plain.stop, *plain.way_on, decision.points + plain.stop->gain, false);
        add(decision, *plain.way_on, *plain.stop, *plain.way_on, 0, true);
        return true;
    }

    void add(const Decision& decision, const Choice& option, const Choice& for_points, const Choice& for_memory,
             double base, bool goes_on) const {
        for (std::size_t term = 0; term < formulas_.terms.size(); ++term)
            table_.terms[term].push_back(
                static_cast<float>(formulas_.terms[term].evaluate(decision, for_points, for_memory)));
        table_.base.push_back(static_cast<float>(base));
        table_.loss.push_back(static_cast<float>(worths_[&option - decision.choices.data()]));
        table_.goes_on.push_back(goes_on ? 1 : 0);
    }

    const FormTerms& formulas_;
    RuleForm form_;
    std::span<const double> worths_;
    DecisionTable& table_;
};

class Sampler final : public DecisionSampler {
  public:
    Sampler(std::shared_ptr<const Variant> variant, Resources& resources)
        : variant_(std::move(variant)),
          evaluator_(variant_->best_evaluator({.patience = Patience::little}, resources)) {
        if (evaluator_->is_exact() && !rules().lasting)
            solution_ = shared_solution(variant_->rules(), variant_->start(), resources);
    }

    std::vector<RuleForm> forms(const dicelab::Matchup& table) const override {
        constexpr std::uint64_t kDecisionsSeen = 500;
        MetDecisions met;
        meet_decisions(own(table), {{.first = First::listed}, 0, kDecisionsSeen}, met);
        if (met.empty()) return {};
        bool may_stop = false;
        bool is_only_that = true;
        for (const auto& [key, decision] : met) {
            const PlainChoices plain(decision.state.current_turn().choices());
            const bool has_both = plain.stop != nullptr && plain.way_on != nullptr;
            may_stop |= has_both;
            is_only_that &= has_both && decision.state.move_count() == 2;
        }
        if (!may_stop || rules().lowest_wins) return {RuleForm::weights};
        // `stop-if` stops at the target, where the others may still pass it.
        const bool can_be_passed = rules().has_target() && !rules().ends_at_once() && players() > 1;
        if (is_only_that && (!can_be_passed || rules().lasting)) return {RuleForm::thresholds};
        if (is_only_that) return {RuleForm::thresholds, RuleForm::prices};
        return {rules().lasting ? RuleForm::thresholds : RuleForm::prices, RuleForm::weights};
    }

    std::vector<RuleTerm> terms(RuleForm form) const override { return rule_terms(rules(), players(), form); }
    bool has_target() const override { return rules().has_target(); }
    int unit() const override { return rules().graph->unit; }

    std::string proviso(RuleForm form) const override {
        if (form != RuleForm::thresholds || rules().ends_at_once() || rules().ending == Ending::finish) return {};
        return std::string(players() > 1 ? " In your last turn, never stop on a score that has already lost." : "") +
               (rules().has_target() ? " Stop once you reach the target." : "");
    }

    std::uint64_t usual_decisions() const override {
        // An evaluator counts its work by the game, in which one player has some tens of decisions.
        constexpr double kDecisionsInGame = 30;
        // An exact one works through the graph of a turn for most decisions, unless the standings are few.
        constexpr double kWorkOfBranch = 600;
        constexpr double kWorkOnSheets = 4 * kLeastWorkOfDecision;
        const double least = rules().lasting ? kWorkOnSheets
                                             : std::clamp(kWorkOfBranch * static_cast<double>(rules().graph->branches),
                                                          kLeastWorkOfDecision, kWorkOnSheets);
        return static_cast<std::uint64_t>(kWorkOfSample /
                                          std::max(least, evaluator_->work_of_review() / kDecisionsInGame));
    }

    DecisionTable sample(RuleForm form, const dicelab::Matchup& table, const Sampling& sampling) const override {
        constexpr std::size_t kDecisionsInPiece = 512;
        MetDecisions met;
        DecisionTable all;
        all.games = static_cast<double>(meet_decisions(own(table), sampling, met));
        std::vector<const MetDecision*> in_order;
        for (const auto& [key, decision] : met) in_order.push_back(&decision);
        const FormTerms formulas(rules(), players(), form);
        all.terms.resize(formulas.terms.size());
        std::vector<DecisionTable> pieces((in_order.size() + kDecisionsInPiece - 1) / kDecisionsInPiece);
        for_each_index(0, pieces.size(), [&](std::size_t piece) {
            pieces[piece].terms.resize(formulas.terms.size());
            const auto rest = std::span(in_order).subspan(piece * kDecisionsInPiece);
            const auto some = rest.first(std::min(rest.size(), kDecisionsInPiece));
            announce(some);
            for (const MetDecision* decision : some) write_down(*decision, formulas, form, pieces[piece]);
            announce({});
        });
        for (const DecisionTable& piece : pieces) all.append(piece);
        return all;
    }

  private:
    static const Matchup& own(const dicelab::Matchup& table) { return dynamic_cast<const Matchup&>(table); }
    const Rules& rules() const { return *variant_->rules(); }
    int players() const { return variant_->start().players; }

    void announce(std::span<const MetDecision* const> decisions) const {
        if (!solution_) return;
        std::vector<std::uint32_t> positions;
        for (const MetDecision* decision : decisions)
            positions.push_back(solution_->nearest(decision->state.standing()));
        positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
        solution_->expect(std::move(positions));
    }

    void write_down(const MetDecision& decision, const FormTerms& formulas, RuleForm form, DecisionTable& table) const {
        throw_if_interrupted();
        const State& state = decision.state;
        const std::vector<RatedPlay> rated =
            evaluator_->candidates(state, state.move_count(), Evaluator::Effort::quick);
        // A choice that the evaluator does not know goes on far too long, and counts as the worst that it knows.
        double worst = HUGE_VAL;
        double best = -HUGE_VAL;
        for (const RatedPlay& play : rated) {
            worst = std::fmin(worst, play.value.win);
            best = std::fmax(best, play.value.win);
        }
        if (best < worst) return;
        std::vector<double> worths(state.move_count(), worst - best);
        for (const RatedPlay& play : rated) worths[play.play[0]] = std::fmax(worst, play.value.win) - best;
        state.next_move(Scribe(formulas, form, worths, table), {});
        table.end_decision(0, decision.times);
    }

    std::shared_ptr<const Variant> variant_;
    std::unique_ptr<const Evaluator> evaluator_;
    std::shared_ptr<const Solution> solution_;  ///< The evaluator goes by this, if there is one.
};

}  // namespace

std::unique_ptr<const DecisionSampler> make_sampler(std::shared_ptr<const Variant> variant, Resources& resources) {
    return std::make_unique<Sampler>(std::move(variant), resources);
}

}  // namespace dicelab::turn
