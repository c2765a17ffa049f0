#include "strategies/turn/lasting/sheet_play.h"

#include <algorithm>

#include "base/text.h"
#include "strategies/too_large.h"
#include "strategies/turn/choice_evaluator.h"

namespace dicelab::turn {
namespace {

/// This holds the worths in the stage that a thread weighed last, since a stage often has several decisions.
class WeighedStage {
  public:
    /// Returns the thread's own, at this position. It is null if play from there can leave the solution.
    static const WeighedStage* at(const std::shared_ptr<const SheetSolution>& solution, const Standing& standing,
                                  const Sheets& sheets, std::uint32_t node, int points) {
        thread_local WeighedStage own;
        return own.go_to(solution, standing, sheets, node, points) ? &own : nullptr;
    }

    const Stage& stage() const { return expansion_->stage(); }
    double worth(const Stage::Step& step) const { return worths_[step.cell]; }
    double worth(const Stage::Step& offer, const Choice& choice) const {
        return worths_[stage().linked(offer, choice.place)];
    }

    std::size_t best(const Stage::Step& offer, std::span<const Choice> choices) const {
        return stage().best_among(offer, choices, worths_, expansion_->preferences());
    }

  private:
    bool go_to(const std::shared_ptr<const SheetSolution>& solution, const Standing& standing, const Sheets& sheets,
               std::uint32_t node, int points) {
        if (solution_.owner_before(solution) || solution.owner_before(solution_)) {
            solution_ = solution;
            expansion_ = std::make_unique<Expansion>(solution->rules(), solution->stages(), solution->keying());
            key_.clear();
        }
        std::string key = expansion_->key_of(standing, sheets, Graph::kOpening, points);
        if (key == key_ && stage().cell_of_node.contains(node)) return true;
        key_.clear();
        expansion_->go_to(standing, sheets, node, points);
        if (!solution->weigh(*expansion_, worths_)) return false;
        key_ = std::move(key);
        return true;
    }

    std::weak_ptr<const SheetSolution> solution_;
    std::unique_ptr<Expansion> expansion_;
    std::string key_;  // This leaves the node aside.
    std::vector<double> worths_;
};

/// Returns the mover's sheet and the board, as in a game for one.
Sheets sheets_alone(const Sheets& sheets, int players, const Standing& alone) {
    const Layout& layout = sheets.layout();
    std::vector<int> numbers(sheets.numbers().begin(), sheets.numbers().end());
    numbers.erase(numbers.begin() + layout.sheet.size(), numbers.begin() + layout.board_at(players));
    return {layout, std::move(numbers), alone};
}

Standing standing_alone(const Rules& rules, const Standing& standing) {
    Standing alone(1);
    alone.scores[0] = standing.score();
    alone.clock = standing.round_number() - 1;
    alone.is_last_turn = !rules.is_race() && standing.round_number() >= rules.rounds;
    return alone;
}

void require_no_contact(const Rules& rules, const Sheets& sheets) {
    if ((sheets.reads & kReadsOthers) != 0)
        throw InputError(
            "optimal:goal=points plays as if alone, and the moves of {} read or change the other players; use optimal, "
            "or a rule such as maximize:",
            printable(rules.game));
}

class LonePlay final : public Strategy {
  public:
    /// There is a solution for each sheet with which a player starts.
    explicit LonePlay(std::vector<std::shared_ptr<const SheetSolution>> solutions) : solutions_(std::move(solutions)) {}

    std::optional<Sight> sight() const override { return Sight{}; }

    std::size_t choose(const Decision& decision) const override {
        require_no_contact(decision.rules, *decision.sheets);
        const Standing alone = standing_alone(decision.rules, decision.standing);
        const Sheets sheets = sheets_alone(*decision.sheets, decision.standing.players, alone);
        for (const auto& solution : solutions_) {
            if (const WeighedStage* stage = WeighedStage::at(solution, alone, sheets, decision.node, decision.points))
                return stage->best(stage->stage().offer_of(decision.node, decision.offer), decision.choices);
        }
        throw InputError(
            "optimal:goal=points plays as if alone, and nobody who plays {} alone comes to the position {}",
            printable(decision.rules.game), sheets.text());
    }

  private:
    std::vector<std::shared_ptr<const SheetSolution>> solutions_;
};

class SheetEvaluator final : public ChoiceEvaluator {
  public:
    explicit SheetEvaluator(std::shared_ptr<const SheetSolution> solution)
        : ChoiceEvaluator(solution->rules(), solution->keying().players), solution_(std::move(solution)) {}

    bool is_exact() const override { return true; }
    void require_known(const dicelab::State& state) const override { stage_of(state); }

    Value value(const dicelab::State& state, const Moves& play) const override {
        const WeighedStage& stage = stage_of(state);
        return {state.is_stuck() ? stage.worth(offer_of(state))
                                 : stage.worth(offer_of(state), turn_of(state).choices()[play[0]])};
    }

    Judgement judge(const dicelab::State& state, const Moves& play) const override {
        const std::uint32_t best = best_choice(state);
        const double most = value(state, {best}).win;
        const double worth = value(state, play).win;
        return is_as_good(worth, most) ? Judgement{play} : Judgement{{best}, most - worth};
    }

    Luck luck(const dicelab::State& state, std::size_t roll) const override {
        const WeighedStage& stage = stage_of(state);
        const Graph& graph = *solution_->rules().graph;
        const std::uint32_t node = turn_of(state).node();
        const auto gain_of = [&](std::size_t some) {
            return stage.worth(stage.stage().offer_of(node, graph.offer_after(node, some))) -
                   stage.worth(stage.stage().roll_of(node));
        };
        Luck luck{gain_of(roll)};
        for (std::size_t some = 0; some < graph.pool_of(node).rolls(); ++some)
            luck.variance += graph.pool_of(node).chance(some) * gain_of(some) * gain_of(some);
        return luck;
    }

  private:
    std::uint32_t best_choice(const dicelab::State& state) const override {
        return static_cast<std::uint32_t>(stage_of(state).best(offer_of(state), turn_of(state).choices()));
    }

    const WeighedStage& stage_of(const dicelab::State& state) const {
        const Turn& turn = turn_of(state);
        if (const WeighedStage* stage =
                WeighedStage::at(solution_, own(state).standing(), own(state).sheets(), turn.node(), turn.points()))
            return *stage;
        throw std::logic_error("a state lies outside the solution that began with its game");
    }

    const Stage::Step& offer_of(const dicelab::State& state) const {
        const Turn& turn = turn_of(state);
        return stage_of(state).stage().offer_of(
            turn.node(), solution_->rules().graph->offer_after(turn.node(), turn.current_roll().value()));
    }

    std::shared_ptr<const SheetSolution> solution_;
};

std::shared_ptr<const SheetSolution> solution_from(const std::shared_ptr<const Rules>& rules, const State& start,
                                                   Resources& resources, bool must_be_quick) {
    return resources.cache.once<SheetSolution>(
        fmt::format("{} {} {}", rules->game, rules->values.text(), start.key()),
        [&] { return std::make_shared<SheetSolution>(rules, start, resources.most_positions, must_be_quick); });
}

}  // namespace

std::shared_ptr<const SheetSolution> shared_sheet_solution(const std::shared_ptr<const Rules>& rules,
                                                           const State& start, Resources& resources) {
    return solution_from(rules, start, resources, false);
}

std::shared_ptr<const SheetSolution> quick_sheet_solution(const std::shared_ptr<const Rules>& rules, const State& start,
                                                          Resources& resources) {
    try {
        const auto solution = solution_from(rules, start, resources, true);
        return solution->is_quick() ? solution : nullptr;
    } catch (const TooLargeToSolve&) {
        return nullptr;
    }
}

std::size_t SheetBestPlay::choose(const Decision& decision) const {
    const WeighedStage* stage =
        WeighedStage::at(solution_, decision.standing, *decision.sheets, decision.node, decision.points);
    if (stage == nullptr) throw std::logic_error("a decision lies outside the solution that began with its game");
    return stage->best(stage->stage().offer_of(decision.node, decision.offer), decision.choices);
}

std::shared_ptr<const Strategy> make_lone_play(const std::shared_ptr<const Rules>& rules, const State& start,
                                               Resources& resources) {
    const int players = start.players();
    if (players == 1) return std::make_shared<SheetBestPlay>(shared_sheet_solution(rules, start, resources));
    // Most moves that read another player show it in a few random games, which is before anything is solved.
    play_at_random(start, 4000, [&](const State& state) { require_no_contact(*rules, state.sheets()); });
    std::vector<std::shared_ptr<const SheetSolution>> solutions;
    Standing standing = start.standing();
    for (int place = 0; place < players; ++place) {
        const Standing alone = standing_alone(*rules, standing);
        const Sheets seen(start.sheets().layout(), start.sheets().seen_from(place), standing);
        const auto solution =
            shared_sheet_solution(rules, {*rules, alone, kHighestScore, sheets_alone(seen, players, alone)}, resources);
        if (std::ranges::find(solutions, solution) == solutions.end()) solutions.push_back(solution);
        standing.seat = standing.seat_at(1);
        ++standing.clock;
        if (!rules->is_race() && standing.round_number() > rules->rounds) break;
    }
    return std::make_shared<LonePlay>(std::move(solutions));
}

std::unique_ptr<const Evaluator> make_evaluator(std::shared_ptr<const SheetSolution> solution) {
    return std::make_unique<SheetEvaluator>(std::move(solution));
}

}  // namespace dicelab::turn
