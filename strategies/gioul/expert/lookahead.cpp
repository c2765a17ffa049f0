#include "strategies/gioul/expert/lookahead.h"

#include <algorithm>
#include <limits>

namespace dicelab::gioul {
namespace {

/// A play that the network puts further behind than this, in chance to win, is seldom the best a roll later.
constexpr std::int32_t kNear = Chances::kCertain / 25;

/// What is handed over is played only once, so it can afford a wider beam than the 21 rolls.
constexpr std::size_t kReplyWidth = 4;

Chances average_over_rolls(const Estimator& estimator, Planner& planner, const Rules& rules, const Side& roller,
                           const Side& other, std::uint32_t turn, Goal goal) {
    Chances total;
    for (const Roll roll : kRolls) {
        const Play play(rules, roller, other, Numbers::of(roll, rules.ladder_applies(turn)), false);
        total = total + planner.plan(estimator, play, turn, {goal}).front().chances * ways_to_roll(roll);
    }
    return total / 36;
}

}  // namespace

Chances chances_a_roll_ahead(const Estimator& estimator, const Play& ending, std::uint32_t turn, Goal goal) {
    thread_local Planner planner;
    const Rules& rules = ending.rules();
    if (ending.mine().finished()) return estimator.chances(ending, turn);
    if (ending.passed()) {
        return average_over_rolls(estimator, planner, rules, ending.mine(), ending.theirs(), turn + 1, goal);
    }
    Play reply = ending.reply(turn);
    if (!reply.over()) follow(planner.plan(estimator, reply, turn, {goal, kReplyWidth}).front(), reply);
    return chances_a_roll_ahead(estimator, reply, turn, goal).for_opponent();
}

const PlannedPlay& best_a_roll_ahead(const Estimator& estimator, std::span<const PlannedPlay> plans, std::uint32_t turn,
                                     Goal goal) {
    // A win is worth about three net points more than a loss.
    const std::int32_t least = plans.front().chances.worth(goal) - (goal == Goal::wins ? kNear : 3 * kNear);
    const auto near = [&](const PlannedPlay& plan) { return plan.chances.worth(goal) >= least; };
    const auto end = std::find_if_not(plans.begin(), plans.end(), near);
    if (end == plans.begin() + 1 || plans.front().play.mine().finished()) return plans.front();

    auto best = plans.begin();
    std::int32_t most = std::numeric_limits<std::int32_t>::min();
    for (auto plan = plans.begin(); plan != end; ++plan) {
        const std::int32_t worth = chances_a_roll_ahead(estimator, plan->play, turn, goal).worth(goal);
        if (worth > most) {
            most = worth;
            best = plan;
        }
    }
    return *best;
}

}  // namespace dicelab::gioul
