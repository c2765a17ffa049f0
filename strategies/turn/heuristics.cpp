#include "strategies/turn/heuristics.h"

#include "base/text.h"
#include "strategies/expression.h"
#include "strategies/turn/sheet_terms.h"
#include "strategies/turn/terms.h"

namespace dicelab::turn {
namespace {

class Threshold final : public StopRule {
  public:
    explicit Threshold(int points) : points_(points) {}
    std::optional<Sight> sight() const override { return Sight{.catches_up = true}; }

  private:
    bool stops(const Decision& decision, const PlainChoices& plain) const override {
        return decision.points + plain.stop->gain >= points_;
    }

    int points_;
};

class Random final : public Strategy {
  public:
    std::size_t choose(const Decision& decision) const override {
        return std::uint64_t{decision.seed} * decision.choices.size() >> 32;
    }
    std::optional<Sight> sight() const override { return Sight{}; }
    bool is_random() const override { return true; }
};

/// A formula is an expression over the common terms, then the memory, and then the rolls of the turn if they are called
/// `run`.
class Formula {
  public:
    Formula(const std::string& text, const Rules& rules, int players, bool is_per_choice)
        : counts_rolls_(rules.is_built_in && !find_name("run", rules.graph->memory_names)),
          is_per_choice_(is_per_choice),
          on_sheets_(text, rules, players),
          expression_(on_sheets_.plain_text(), terms(rules)) {
        const auto refuse = [&](std::initializer_list<Term> terms, std::string_view where) {
            for (const Term term : terms) {
                if (expression_.uses(term))
                    throw InputError("the expression {} has {}, which means nothing {}", quote(text),
                                     common_terms()[term].name, where);
            }
        };
        if (players == 1) refuse({kOpponent, kLead}, "for one who plays alone");
        if (!rules.has_target())
            refuse({kNeed, kTarget}, rules.is_race() ? "under ending=finish" : "in a game of rounds");
        if (rules.lasting) refuse({kBustChance}, "where moves decide what a bust is; give the game a feature for it");
        for (std::size_t i = 0; i < on_sheets_.names().size(); ++i)
            is_used_on_sheets_.push_back(expression_.uses(kTermCount + rules.graph->memory_names.size() + i));
        if (!is_per_choice) refuse({kGain, kStops}, "in stop-if; it is for maximize");
        sees_rolls_ = counts_rolls_ && expression_.uses(kTermCount + rules.graph->memory_names.size());
    }

    std::optional<Sight> sight(bool catches_up) const {
        if (sees_rolls_) return std::nullopt;
        const auto uses = [&](Term term) { return expression_.uses(term); };
        return Sight{.own_score = uses(kScore) || uses(kNeed) || uses(kLead),
                     .leader = uses(kOpponent) || uses(kLead),
                     .round = uses(kRoundNumber),
                     .catches_up = catches_up,
                     .single_gains = !catches_up};
    }

    /// The points are as after `for_points`, and the memory as after `for_memory`.
    double evaluate(const Decision& decision, const Choice& for_points, const Choice& for_memory) const {
        const Rules& rules = decision.rules;
        const Standing& standing = decision.standing;
        const Node& node = rules.graph->nodes[for_memory.goes_on() ? for_memory.next : decision.node];
        const int score = standing.score();
        const int opponent = standing.players > 1 ? best_opponent(rules, standing) : 0;
        boost::container::small_vector<double, 64> values(kTermCount);
        values[kPoints] = for_points.kind == Choice::Kind::bust ? 0 : decision.points + for_points.gain;
        values[kScore] = score;
        values[kOpponent] = opponent;
        values[kLead] = score - opponent;
        values[kNeed] = rules.target - score;
        values[kTarget] = rules.target;
        values[kPlayers] = standing.players;
        values[kRoundNumber] = standing.round_number();
        values[kLastTurn] = standing.is_last_turn ? 1 : 0;
        values[kBustChance] = for_memory.goes_on() ? node.bust_chance : 0;
        values[kGain] = for_points.gain;
        values[kStops] = for_points.stops() ? 1 : 0;
        values.insert(values.end(), node.memory.begin(), node.memory.end());
        if (counts_rolls_) values.push_back(decision.rolls);
        values.resize(values.size() + is_used_on_sheets_.size());
        on_sheets_.evaluate(
            decision, is_per_choice_ ? std::optional<std::size_t>(&for_points - decision.choices.data()) : std::nullopt,
            is_used_on_sheets_, std::span(values.data(), values.size()).last(is_used_on_sheets_.size()));
        return expression_.evaluate_reals({values.data(), values.size()});
    }

  private:
    std::vector<HelpEntry> terms(const Rules& rules) const {
        std::vector<HelpEntry> all = common_terms();
        for (const std::string& name : rules.graph->memory_names) all.push_back({name, ""});
        if (counts_rolls_) all.push_back({"run", ""});
        all.insert(all.end(), on_sheets_.names().begin(), on_sheets_.names().end());
        return all;
    }

    bool counts_rolls_;
    bool is_per_choice_;
    SheetTerms on_sheets_;
    std::vector<bool> is_used_on_sheets_;
    Expression expression_;
    bool sees_rolls_ = false;
};

class StopIf final : public StopRule {
  public:
    StopIf(const std::string& text, const Rules& rules, int players) : formula_(text, rules, players, false) {}
    std::optional<Sight> sight() const override { return formula_.sight(true); }

  private:
    bool stops(const Decision& decision, const PlainChoices& plain) const override {
        return formula_.evaluate(decision, *plain.stop, *plain.way_on) != 0;
    }

    Formula formula_;
};

class Maximize final : public Strategy {
  public:
    Maximize(const std::string& text, const Rules& rules, int players) : formula_(text, rules, players, true) {}
    std::optional<Sight> sight() const override { return formula_.sight(false); }

    std::size_t choose(const Decision& decision) const override {
        std::size_t best = 0;
        double most = 0;
        for (std::size_t place = 0; place < decision.choices.size(); ++place) {
            const double value = formula_.evaluate(decision, decision.choices[place], decision.choices[place]);
            if (place > 0 && value <= most) continue;
            best = place;
            most = value;
        }
        return best;
    }

  private:
    Formula formula_;
};

}  // namespace

std::size_t StopRule::choose(const Decision& decision) const {
    const PlainChoices plain(decision.choices);
    const auto place_of = [&](const Choice* choice) {
        return choice != nullptr ? choice - decision.choices.data() : 0;
    };
    if (plain.stop == nullptr || plain.way_on == nullptr)
        return place_of(plain.stop != nullptr ? plain.stop : plain.way_on);
    if (heeds_last_turn()) {
        const Rules& rules = decision.rules;
        const int banked = decision.points + plain.stop->gain;
        if (banked < points_to_survive(rules, decision.standing)) return place_of(plain.way_on);
        if (rules.is_race() && decision.standing.score() + banked >= rules.target) return place_of(plain.stop);
    }
    return place_of(stops(decision, plain) ? plain.stop : plain.way_on);
}

std::shared_ptr<const Strategy> make_threshold(int points) { return std::make_shared<Threshold>(points); }

std::shared_ptr<const Strategy> make_random() { return std::make_shared<Random>(); }

std::shared_ptr<const Strategy> make_stop_if(const std::string& expression, const Rules& rules, int players) {
    return std::make_shared<StopIf>(expression, rules, players);
}

std::shared_ptr<const Strategy> make_maximize(const std::string& expression, const Rules& rules, int players) {
    return std::make_shared<Maximize>(expression, rules, players);
}

}  // namespace dicelab::turn
