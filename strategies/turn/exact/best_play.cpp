#include "strategies/turn/exact/best_play.h"

#include "strategies/turn/exact/solution_cache.h"
#include "strategies/turn/exact/solver.h"

namespace dicelab::turn {
namespace {

class MostPoints final : public Strategy {
  public:
    MostPoints(const Rules& rules, const std::shared_ptr<const Circuit>& circuit) : graph_(rules.graph) {
        const UnrolledTurn turn(circuit, graph_->unit, horizon_of_one_turn(rules, *circuit));
        // What "all" costs rests on the score, so it counts as a plain bust.
        const auto worth = [&](TurnResult result) {
            return result == -kHighestScore ? 0 : rules.lowest_wins ? -result : result;
        };
        std::vector<Stakes> stakes;
        for (const int score : {0, 1}) {
            Limits limits(rules, score);
            limits.most_points = limits.winning_points = kNoLimit;
            stakes.emplace_back(turn, *graph_, limits,
                                [&](TurnResult result) { return static_cast<double>(worth(result)); });
        }
        TurnOptimizer optimizer(turn, *graph_);
        optimizer.weigh(std::move(stakes));
        for (const std::size_t lane : {0, 1}) values_.push_back(optimizer.values(lane));
    }

    std::size_t choose(const Decision& decision) const override {
        return values_[decision.standing.score() == 0 ? 0 : 1].best(decision.choices, decision.points);
    }

    std::optional<Sight> sight() const override { return Sight{}; }

  private:
    std::shared_ptr<const Graph> graph_;
    std::vector<TurnValues> values_;  // for a first bank, and for any other
};

std::string key_of(const Rules& rules) { return rules.game + " " + rules.values.text(); }

std::shared_ptr<const Solution> solution_from(const std::shared_ptr<const Rules>& rules, const Standing& start,
                                              Resources& resources) {
    return resources.once<Solution>(fmt::format("{} {} {}", key_of(*rules), to_text(start), start.clock), [&] {
        auto solution = std::make_shared<Solution>(rules, shared_circuit(*rules, resources), start);
        recall_or_solve(*solution);
        return solution;
    });
}

/// Null if it is past the limits, or would have to leave out more than one from `start`.
std::shared_ptr<const Solution> solution_of_whole_game(const std::shared_ptr<const Rules>& rules, const Standing& start,
                                                       Resources& resources) {
    const Standing opening = opening_standing(*rules, start.players);
    if (grain_of(*rules, start) != rules->graph->unit) return nullptr;
    try {
        const Solution outline(rules, shared_circuit(*rules, resources), opening);
        const int highest = *std::max_element(start.scores.begin(), start.scores.end());
        if (outline.scope().beyond >= kRarestTurn || highest > (rules->is_race() ? rules->target : 0)) return nullptr;
    } catch (const InputError&) {
        return nullptr;
    }
    return solution_from(rules, opening, resources);
}

}  // namespace

std::shared_ptr<const Circuit> shared_circuit(const Rules& rules, Resources& resources) {
    return resources.once<Circuit>(key_of(rules), [&] {
        auto circuit = std::make_shared<Circuit>(*rules.graph);
        resources.traits.solves_slow_loop |=
            std::any_of(circuit->cells.begin(), circuit->cells.end(), [](auto& cell) { return cell.is_slow; });
        return circuit;
    });
}

std::shared_ptr<const Solution> shared_solution(const std::shared_ptr<const Rules>& rules, const Standing& start,
                                                Resources& resources) {
    std::shared_ptr<const Solution> solution =
        start.is_opening() ? nullptr : solution_of_whole_game(rules, start, resources);
    if (!solution || !solution->find(start)) solution = solution_from(rules, start, resources);
    for (const std::string& warning : solution->warnings()) resources.warn(warning);
    return solution;
}

std::shared_ptr<const Solution> best_response(const Matchup& matchup, Resources& resources) {
    const auto solution = std::make_shared<Solution>(matchup.shared_rules(), shared_circuit(matchup.rules(), resources),
                                                     matchup.start(), matchup.all_players());
    solve(*solution);
    for (const std::string& warning : solution->warnings()) resources.warn(warning);
    return solution;
}

std::shared_ptr<const Strategy> make_most_points(const Rules& rules, Resources& resources) {
    return resources.once<MostPoints>(
        key_of(rules), [&] { return std::make_shared<MostPoints>(rules, shared_circuit(rules, resources)); });
}

}  // namespace dicelab::turn
