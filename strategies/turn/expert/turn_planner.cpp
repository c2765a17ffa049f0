#include "strategies/turn/expert/turn_planner.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace dicelab::turn {
namespace {

/// Returns how far the mover is from the best contender from `first_place` on. It is negative if no such score counts.
int gap_to_best(const Rules& rules, const Standing& standing, int first_place) {
    std::optional<int> best;
    for (int place = first_place; place < standing.players && !rules.ends_at_once(); ++place) {
        if (standing.contends_at(place) && (!best || rules.is_better(standing.score_at(place), *best)))
            best = standing.score_at(place);
    }
    return best ? *best - standing.score() : -1;
}

}  // namespace

/// The network is asked about the small results, about fewer and fewer of the larger ones, and on both sides of each
/// point at which the worth may jump.
const Aim& TurnPlanner::aim_at(const Standing& standing) {
    const int unit = rules_.graph->unit;
    const Limits limits(rules_, standing.score());
    least_bank_ = limits.least_bank;
    most_points_ = limits.most_points;
    const int to_target = rules_.is_race() && !standing.is_last_turn ? rules_.target - standing.score() : kNoLimit;
    // Where scores will be compared, the leader must be passed, and in a last turn the leader among those who are done.
    const int to_leader = gap_to_best(rules_, standing, 1);
    const int to_leader_done =
        standing.is_last_turn ? gap_to_best(rules_, standing, standing.to_follow + 1) : to_leader;
    const std::array jumps{to_target, to_leader, to_leader + 1, to_leader_done, to_leader_done + 1, least_bank_};

    aim_.score = standing.score();
    aim_.knots.clear();
    const std::vector<TurnResult>& results = repertoire_.results();
    const auto last = std::ranges::upper_bound(results, most_points_) - 1;
    int next_asked = 0;
    for (auto result = results.begin(); result <= last; ++result) {
        const auto is_beside = [&](int jump) { return result[-1] < jump && jump <= result[1]; };
        if (*result > 0 && *result < next_asked && result != last && std::ranges::none_of(jumps, is_beside)) continue;
        next_asked = *result + *result / unit / 3 * unit + 1;
        Standing after = standing;
        end_turn(rules_, after, std::min(*result, kHighestScore - standing.score()));
        aim_.knots.push_back({*result, appraiser.worth_of_reaching(standing, {after})});
        if (*result >= limits.winning_points) break;
    }
    return aim_;
}

std::size_t TurnPlanner::plan(const Standing& standing) {
    aim_at(standing);
    worth_of_bust_ = worth_of(0);
    gains_.clear();
    const std::vector<TurnResult>& results = repertoire_.results();
    auto above = aim_.knots.begin();
    for (std::uint32_t row = 0; row < results.size(); ++row) {
        const TurnResult result = results[row];
        if (allowed(result) == 0) continue;
        while (above->result < result && above + 1 != aim_.knots.end()) ++above;
        float worth = above->worth;
        if (above->result > result)
            worth -= (worth - above[-1].worth) * static_cast<float>(above->result - result) /
                     static_cast<float>(above->result - above[-1].result);
        gains_.push_back({row, worth - worth_of_bust_});
    }
    repertoire_.weigh(gains_, means_);
    const std::size_t work = 100 + gains_.size() * (12 + repertoire_.capacity() / 12) + 2 * repertoire_.size();
    appraiser.work += static_cast<double>(work);

    std::size_t best = 0;
    float second = means_[0];
    for (std::size_t tactic = 1; tactic < repertoire_.size(); ++tactic) {
        second = std::max(tactic == 1 ? means_[1] : second, means_[tactic]);
        if (means_[tactic] > means_[best]) second = means_[std::exchange(best, tactic)];
    }
    margin_ = means_[best] - second;
    return best;
}

float TurnPlanner::mean_of(const Tactic& tactic) const {
    float gain = 0;
    for (const auto [row, worth] : gains_) gain += worth * tactic.chances[row];
    return worth_of_bust_ + gain;
}

}  // namespace dicelab::turn
