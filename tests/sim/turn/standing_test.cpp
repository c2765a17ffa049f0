#include <gtest/gtest.h>

#include "sim/turn/standing.h"

namespace dicelab::turn {
namespace {

Rules rules_with(const std::string& text, int penalty = 0) {
    auto graph = std::make_shared<Graph>();
    if (penalty > 0) graph->penalties = {penalty};
    return {"test", RuleValues(common_rule_specs(), std::array{text}), graph};
}

/// The seats in the order of their turns, and then the winners as bits.
std::pair<std::string, std::uint32_t> play(const Rules& rules, int players, const std::vector<TurnResult>& results) {
    Standing standing = opening_standing(rules, players);
    std::string seats;
    for (const TurnResult result : results) {
        EXPECT_FALSE(standing.is_over) << "after " << seats;
        seats += std::to_string(standing.seat);
        end_turn(rules, standing, result);
    }
    EXPECT_TRUE(standing.is_over);
    return {seats, standing.contenders};
}

using Played = std::pair<std::string, std::uint32_t>;

TEST(Standing, EachEndingGivesItsLastTurns) {
    EXPECT_EQ(play(rules_with("ending=at-once"), 3, {0, 100}), Played("01", 0b010));
    EXPECT_EQ(play(rules_with("ending=round"), 3, {0, 100, 101}), Played("012", 0b100));
    EXPECT_EQ(play(rules_with("ending=last-turn"), 3, {0, 100, 101, 102}), Played("0120", 0b001));
    EXPECT_EQ(play(rules_with("rounds=2 winner=lowest"), 2, {200, 1, 0, 200}), Played("0101", 0b01));
}

TEST(Standing, OnlyTiedLeadersPlayOnInTheOrderOfTheirLastTurns) {
    EXPECT_EQ(play(rules_with("ending=last-turn"), 3, {0, 100, 5, 100, 7, 7, 0, 1}), Played("01201010", 0b001));
    EXPECT_EQ(play(rules_with("rounds=1"), 3, {5, 5, 5, 1, 0, 1, 0, 2}), Played("01201202", 0b100));
}

TEST(Standing, TiesAreSharedOrGoToTheEarlier) {
    EXPECT_EQ(play(rules_with("ending=last-turn ties=share"), 3, {0, 100, 5, 100}).second, 0b011U);
    EXPECT_EQ(play(rules_with("ending=last-turn ties=earlier"), 3, {0, 100, 5, 100}).second, 0b010U);
}

TEST(Standing, APenaltyStopsAtZeroAndDoesNotUndoAnEnding) {
    EXPECT_EQ(play(rules_with("ending=round"), 2, {100, 100, -kHighestScore, -99}), Played("0101", 0b10));
}

TEST(Standing, AStopIsSureToLoseOnlyBehindAScoreThatCannotFall) {
    const auto needed = [](const Rules& rules, std::vector<int> scores, int turn) {
        return points_to_survive(rules, standing_at(rules, scores, turn));
    };
    EXPECT_EQ(needed(rules_with("ending=round"), {90, 104}, 2), 14);
    EXPECT_EQ(needed(rules_with("ending=round ties=earlier"), {90, 104}, 2), 15);
    EXPECT_EQ(needed(rules_with("ending=round"), {50, 99}, 2), 0);
    EXPECT_EQ(needed(rules_with("rounds=2"), {10, 40}, 3), 30);
    EXPECT_EQ(needed(rules_with("rounds=2", 25), {10, 40}, 3), 5);
}

TEST(Standing, APositionAfterTheEndIsRefused) {
    EXPECT_THROW(standing_at(rules_with("ending=round"), std::array{90, 104}, 1), InputError);
    EXPECT_THROW(standing_at(rules_with("rounds=2"), std::array{1, 2}, 5), InputError);
    EXPECT_THROW(standing_at(rules_with("ending=round ties=share"), std::array{104, 104}, 1), InputError);
    EXPECT_TRUE(standing_at(rules_with("ending=round"), std::array{104, 104}, 1).is_last_turn);
}

}  // namespace

}  // namespace dicelab::turn
