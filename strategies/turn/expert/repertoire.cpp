#include "strategies/turn/expert/repertoire.h"

#include <algorithm>
#include <utility>

#include "strategies/turn/exact/best_play.h"

namespace dicelab::turn {

double Aim::worth(TurnResult result) const {
    const auto above = std::ranges::lower_bound(knots, result, {}, &Knot::result);
    if (above == knots.end()) return knots.back().worth;
    if (above == knots.begin() || above->result == result) return above->worth;
    const Knot& below = above[-1];
    return below.worth +
           (double{above->worth} - below.worth) * (result - below.result) / (above->result - below.result);
}

std::unique_ptr<Repertoire> Repertoire::of(std::shared_ptr<const Rules> rules, int players, Resources& resources) {
    constexpr double kRarest = 1e-5;
    constexpr double kRarestOfLargeTurn = 1e-3;
    if (rules->lasting) return nullptr;
    auto circuit = shared_circuit(*rules, resources);
    const bool is_held_to_target = rules->overshoot_busts || (rules->ends_at_once() && circuit->can_always_stop);
    const int enough =
        (is_held_to_target ? std::max(rules->target, rules->first_bank) : kHighestScore) / rules->graph->unit;
    const std::vector<double> chances = chances_of_long_turns(*circuit, enough, kRarest);
    const int horizon = static_cast<int>(chances.size()) - 1;
    if (chances.empty() || (horizon < enough && chances.back() >= kRarestOfLargeTurn)) return nullptr;
    return std::make_unique<Repertoire>(std::move(rules), players, std::move(circuit), horizon);
}

Repertoire::Repertoire(std::shared_ptr<const Rules> rules, int players, std::shared_ptr<const Circuit> circuit,
                       int horizon)
    : rules_(std::move(rules)), turn_(std::move(circuit), rules_->graph->unit, horizon) {
    constexpr std::size_t kValuesKept = 24'000'000;
    constexpr std::size_t kMostTiles = 4;
    const Graph& graph = *rules_->graph;
    // Players who both played for the fewest points could often be sure of none, and would then tie for ever.
    if (!rules_->lowest_wins || rules_->ties != Ties::play_on || players == 1)
        turn_.points = mean_points_in(turn_, *rules_);
    for (const int penalty : graph.penalties) results_.insert(results_.begin(), -penalty);
    results_.push_back(0);
    for (const int row : turn_.bankable_rows) {
        if (row > 0) results_.push_back(row * graph.unit);
    }
    capacity_ = kTileWidth *
                std::clamp<std::size_t>(kValuesKept / (graph.nodes.size() * (horizon + 1) * kTileWidth), 1, kMostTiles);
    chances_.resize(results_.size() * capacity_);
}

Aim Repertoire::aim_of_points() const {
    const float sign = rules_->lowest_wins ? -1 : 1;
    Aim aim{std::min(rules_->graph->unit, rules_->target - 1), {}};
    for (const TurnResult result : results_)
        aim.knots.push_back({result, result == -kHighestScore ? 0 : sign * static_cast<float>(result)});
    return aim;
}

Stakes Repertoire::stakes_of(const Aim& aim) const {
    return {turn_, *rules_->graph, Limits(*rules_, aim.score), [&](TurnResult result) { return aim.worth(result); }};
}

std::vector<std::shared_ptr<const Tactic>> Repertoire::solve(std::span<const Aim> aims,
                                                             TurnOptimizer& optimizer) const {
    std::vector<Stakes> stakes;
    for (const Aim& aim : aims) stakes.push_back(stakes_of(aim));
    optimizer.weigh(std::move(stakes));
    std::vector<std::shared_ptr<const Tactic>> tactics;
    for (const BestDistribution& best : optimizer.distributions()) {
        std::vector<float> chances(results_.size());
        for (const Share& share : best.distribution.shares)
            chances[std::ranges::lower_bound(results_, share.result) - results_.begin()] =
                static_cast<float>(share.chance);
        tactics.push_back(std::make_shared<Tactic>(Tactic{aims[tactics.size()], optimizer.values(tactics.size()),
                                                          DrawTable(best.distribution), std::move(chances)}));
    }
    return tactics;
}

void Repertoire::put(std::size_t place, std::shared_ptr<const Tactic> tactic) {
    for (std::size_t result = 0; result < results_.size(); ++result)
        chances_[result * capacity_ + place] = tactic->chances[result];
    if (place == tactics_.size()) tactics_.emplace_back();
    tactics_[place] = std::move(tactic);
}

void Repertoire::weigh(std::span<const Activity> worths, Floats& means) const {
    means.resize(capacity_);
    sum_rows(chances_, worths, means);
}

}  // namespace dicelab::turn
