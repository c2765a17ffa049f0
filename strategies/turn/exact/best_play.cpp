#include "strategies/turn/exact/best_play.h"

#include "strategies/turn/exact/solution_cache.h"
#include "strategies/turn/exact/solver.h"

namespace dicelab::turn {
namespace {

class MostPoints final : public Strategy {
  public:
    MostPoints(const Rules& rules, const std::shared_ptr<const Circuit>& circuit)
        : graph_(rules.graph), turn_(circuit, graph_->unit, horizon_of_one_turn(rules, *circuit)) {
        TurnOptimizer optimizer(turn_, *graph_);
        optimizer.weigh({stakes_in_points(turn_, rules, 0), stakes_in_points(turn_, rules, 1)});
        for (const std::size_t lane : {0, 1}) values_.push_back(optimizer.values(lane));
    }

    std::size_t choose(const Decision& decision) const override {
        return values_[decision.standing.score() == 0 ? 0 : 1].best(decision.choices, decision.points);
    }

    std::optional<Sight> sight() const override { return Sight{}; }

  private:
    std::shared_ptr<const Graph> graph_;
    UnrolledTurn turn_;
    std::vector<TurnValues> values_;  // One is for a first bank, and one for any other.
};

std::string key_of(const Rules& rules) { return rules.game + " " + rules.values.text(); }

std::shared_ptr<const Solution> solution_from(const std::shared_ptr<const Rules>& rules, const Standing& start,
                                              Resources& resources) {
    return resources.cache.once<Solution>(fmt::format("{} {} {}", key_of(*rules), to_text(start), start.clock), [&] {
        auto solution = std::make_shared<Solution>(rules, shared_circuit(*rules, resources), start);
        recall_or_solve(*solution);
        const std::vector<BestDistribution>& distributions = solution->findings.distributions;
        resources.traits.breaks_ties_by_points |= std::any_of(distributions.begin(), distributions.end(),
                                                              [](auto& distribution) { return distribution.has_tie; });
        resources.traits.has_cycling_replies |=
            solution->findings.unsettled > 0 && solution->findings.positions.lattice();
        return solution;
    });
}

/// Returns null if the whole game is past the limits, or would have to leave out more than a solution from `start`.
std::shared_ptr<const Solution> solution_of_whole_game(const std::shared_ptr<const Rules>& rules, const Standing& start,
                                                       Resources& resources) {
    const Standing opening = opening_standing(*rules, start.players);
    try {
        const Solution outline(rules, shared_circuit(*rules, resources), opening);
        const int highest = *std::max_element(start.scores.begin(), start.scores.end());
        if (grain_of(*rules, start) != rules->graph->unit && !outline.scope().folding.keeps_only_needs) return nullptr;
        if (outline.scope().beyond >= kRarestTurn || highest > (rules->is_race() ? rules->target : 0)) return nullptr;
    } catch (const InputError&) {
        return nullptr;
    }
    return solution_from(rules, opening, resources);
}

}  // namespace

std::shared_ptr<const Circuit> shared_circuit(const Rules& rules, Resources& resources) {
    return resources.cache.once<Circuit>(key_of(rules), [&] {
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
    for (const std::string& warning : solution->warnings()) resources.warnings.add(warning);
    return solution;
}

std::shared_ptr<const Solution> best_response(const Matchup& matchup, Resources& resources) {
    const auto solution_of = [&](Solution::Listing listing) {
        auto solution = std::make_shared<Solution>(matchup.shared_rules(), shared_circuit(matchup.rules(), resources),
                                                   matchup.start(), matchup.all_players(), listing);
        solve(*solution);
        return solution;
    };
    std::shared_ptr<const Solution> solution;
    try {
        solution = solution_of(Solution::Listing::lattice_if_it_suits);
    } catch (const InputError&) {
        // An opponent, such as a table, may have no choice in a position to which it never comes.
        if (!is_solved_as_lattice(matchup.rules(), matchup.start())) throw;
        solution = solution_of(Solution::Listing::reachable);
    }
    for (const std::string& warning : solution->warnings()) resources.warnings.add(warning);
    return solution;
}

std::shared_ptr<const Strategy> make_most_points(const Rules& rules, Resources& resources) {
    return resources.cache.once<MostPoints>(
        key_of(rules), [&] { return std::make_shared<MostPoints>(rules, shared_circuit(rules, resources)); });
}

}  // namespace dicelab::turn
