#include "strategies/gioul/expert/planner.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <cmath>

#include "sim/gioul/endings.h"
#include "sim/gioul/notation.h"
#include "strategies/gioul/exact/winning_play.h"
#include "strategies/gioul/expert/network_file.h"
#include "tests/support/gioul_generators.h"

namespace dicelab::gioul {
namespace {

Estimator built_in(Isa isa = Isa::best()) { return {built_in_network(Direction::opposite)->weights, isa}; }

Play any_play(const Rules& rules, const Position& position) {
    return {rules, position[0], position[1], Numbers::of(any_roll(), rules.ladder), any_number(0, 1) == 1};
}

RC_GTEST_PROP(Planner, SumsKeptStepByStepEqualThoseOfTheWholeBoard, ()) {
    const Rules rules = any_rules();
    const Position position = any_position(rules);
    const auto turn = static_cast<std::uint32_t>(any_number(0, 5));
    Planner planner;
    for (const PlannedPlay& plan :
         planner.plan(built_in(), any_play(rules, position), turn, {Stakes::of_wins(), 3, 4, true})) {
        RC_ASSERT(plan.play.over());
        RC_ASSERT(plan.chances == built_in().chances(plan.play, turn));
    }
}

RC_GTEST_PROP(Planner, EveryVectorTargetGivesTheSamePlan, ()) {
    const Rules rules = any_rules();
    const Position position = any_position(rules);
    const Play play = any_play(rules, position);
    Planner planner;
    const PlannedPlay expected = planner.plan(built_in(Isa::scalar()), play, 0, {Stakes::of_points(), 2}).front();
    for (const Isa isa : Isa::available()) {
        const PlannedPlay& plan = planner.plan(built_in(isa), play, 0, {Stakes::of_points(), 2}).front();
        RC_ASSERT(to_text(plan.play.steps()) == to_text(expected.play.steps()));
        RC_ASSERT(plan.chances == expected.chances);
    }
}

RC_GTEST_PROP(Planner, AWideBeamFindsEveryEndingAndRanksThem, ()) {
    Rules rules = any_rules();
    rules.checkers = std::min(rules.checkers, 3);
    const Position position = any_position(rules);
    const Play play = any_play(rules, position);
    Planner planner;
    const auto plans = planner.plan(built_in(), play, 0, {Stakes::of_points(), 2000, 2000, true});
    RC_ASSERT(plans.size() == for_each_ending(play, [](const Play&) {}));
    for (std::size_t i = 1; i < plans.size(); ++i) {
        RC_ASSERT(!plans[i].play.mine().finished());
        if (!plans[i - 1].is_sure && !loses_at_once(plans[i].play, 0)) {
            RC_ASSERT(plans[i].chances.worth(Stakes::of_points()) <= plans[i - 1].chances.worth(Stakes::of_points()));
        }
    }
}

RC_GTEST_PROP(Estimator, LuckSumsToNothingOverTheRolls, ()) {
    const Rules rules = any_rules();
    const Position position = any_position(rules);
    Chances total;
    for (int i = 0; i < 36; ++i)
        total = total + built_in().luck(rules, position[0], position[1], {1 + i / 6, 1 + i % 6}, 1);
    RC_ASSERT(std::max({std::abs(total.win), std::abs(total.double_win), std::abs(total.double_loss)}) < 36);
}

TEST(Estimator, KnowsTheNumbersToPlayAndWhetherTheyWerePassed) {
    const Rules rules;
    const Position race = parse_position("9:5 8:5 7:5/9:5 8:5 7:5", rules);
    const auto win = [&](Roll roll, bool passed) {
        return built_in().chances(Play(rules, race[0], race[1], Numbers::of(roll, true), passed), 0).win;
    };
    EXPECT_GT(win({3, 3}, false), win({6, 5}, false));
    EXPECT_GT(win({6, 5}, false), win({2, 1}, false));
    EXPECT_GT(win({6, 6}, true), win({6, 6}, false));  // the player's own roll is still to come
}

TEST(Chances, FollowTheLogisticFunction) {
    for (double x = -20; x <= 20; x += 0.37) {
        const auto log_odds = static_cast<std::int32_t>(std::ldexp(x, kLogOddsBits));
        EXPECT_NEAR(Chances::from({log_odds, 0, 0}).win / double{Chances::kCertain}, 1 / (1 + std::exp(-x)), 1e-4);
    }
}

}  // namespace
}  // namespace dicelab::gioul
