#include "strategies/gioul/expert/lookahead.h"

#include <algorithm>
#include <limits>

namespace dicelab::gioul {
namespace {

/// A play that the network puts further behind than this, in chance to win, is seldom the best when judged again.
constexpr double kNearAtSecondLook = 0.01;
constexpr double kNearARollAhead = 0.04;

/// Doubt is 1 in an even game and 0 in one that is decided. With less than this, a second look gains nothing.
constexpr double kLeastDoubt = 0.1;

/// What is handed over is played only once, so it can afford a wider beam than the 21 rolls.
constexpr std::size_t kReplyWidth = 4;

/// `judge` is `Chances(const PlannedPlay&)`.
template <class Judge>
const PlannedPlay& best_of_the_near(std::span<const PlannedPlay> plans, const Stakes& stakes, double near,
                                    Judge judge) {
    const double least = plans.front().chances.worth(stakes) - near * stakes.range() * Chances::kCertain;
    const auto end =
        std::ranges::find_if(plans, [&](const PlannedPlay& plan) { return plan.chances.worth(stakes) < least; });
    if (end == plans.begin() + 1 || plans.front().is_sure) return plans.front();

    auto best = plans.begin();
    std::int32_t most = std::numeric_limits<std::int32_t>::min();
    for (auto plan = plans.begin(); plan != end; ++plan) {
        if (const std::int32_t worth = judge(*plan).worth(stakes); worth > most) {
            most = worth;
            best = plan;
        }
    }
    return *best;
}

/// The network is wrong in other ways about the ending and about the rolls that follow it, so the mean is better than
/// either.
Chances at_second_look(const Estimator& estimator, const PlannedPlay& plan, std::uint32_t turn) {
    const Play& ending = plan.play;
    const Rules& rules = ending.rules();
    if (!ending.reply(turn).over()) return plan.chances;
    const Chances later = ending.passed()
                              ? estimator.before_roll(rules, ending.mine(), ending.theirs(), turn + 1)
                              : estimator.before_roll(rules, ending.theirs(), ending.mine(), turn + 1).for_opponent();
    return (plan.chances + later) / 2;
}

Planner& planner_of_rolls() {
    thread_local Planner planner;
    return planner;
}

}  // namespace

Chances chances_of_roller(const Estimator& estimator, const Rules& rules, const Side& roller, const Side& other,
                          std::uint32_t turn, const Stakes& stakes) {
    Chances total;
    for (const Roll roll : kRolls) {
        const Play play(rules, roller, other, Numbers::of(roll, rules.ladder_applies(turn)), false);
        total = total + planner_of_rolls().plan(estimator, play, turn, {stakes}).front().chances * ways_to_roll(roll);
    }
    return total / 36;
}

Chances chances_a_roll_ahead(const Estimator& estimator, const Play& ending, std::uint32_t turn, const Stakes& stakes) {
    if (ending.mine().finished()) return estimator.chances(ending, turn);
    if (ending.passed())
        return chances_of_roller(estimator, ending.rules(), ending.mine(), ending.theirs(), turn + 1, stakes);
    const Stakes theirs = stakes.for_opponent();
    Play reply = ending.reply(turn);
    if (!reply.over()) follow(planner_of_rolls().plan(estimator, reply, turn, {theirs, kReplyWidth}).front(), reply);
    return chances_a_roll_ahead(estimator, reply, turn, theirs).for_opponent();
}

const PlannedPlay& best_at_second_look(const Estimator& estimator, std::span<const PlannedPlay> plans,
                                       std::uint32_t turn, const Stakes& stakes) {
    // Plays differ less where the game is nearly decided, so what counts as near shrinks with the doubt.
    const double worth = static_cast<double>(plans.front().chances.worth(stakes)) / Chances::kCertain;
    const double share = (worth + stakes.double_loss) / stakes.range();
    const double doubt = 4 * share * (1 - share);
    if (doubt < kLeastDoubt) return plans.front();
    return best_of_the_near(plans, stakes, kNearAtSecondLook * doubt,
                            [&](const PlannedPlay& plan) { return at_second_look(estimator, plan, turn); });
}

const PlannedPlay& best_a_roll_ahead(const Estimator& estimator, std::span<const PlannedPlay> plans, std::uint32_t turn,
                                     const Stakes& stakes) {
    return best_of_the_near(plans, stakes, kNearARollAhead, [&](const PlannedPlay& plan) {
        return chances_a_roll_ahead(estimator, plan.play, turn, stakes);
    });
}

}  // namespace dicelab::gioul
