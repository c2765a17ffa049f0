#include "strategies/gioul/expert/match_table.h"

#include <gtest/gtest.h>

namespace dicelab::gioul {
namespace {

// The starter wins 5 games in 8. Of all games, 3 in 8 are its 2-point wins and 1 in 8 its 2-point losses.
constexpr std::int32_t kEighth = Chances::kCertain / 8;
constexpr Chances kOpening{5 * kEighth, 3 * kEighth, kEighth};

TEST(MatchTable, AgreesWithShortMatchesWorkedByHand) {
    const MatchTable table(kOpening, 4);
    EXPECT_DOUBLE_EQ(table.chance(1, 1, true), 5.0 / 8);
    EXPECT_DOUBLE_EQ(table.chance(2, 1, true), 3.0 / 8 + 2.0 / 8 * 5 / 8);
    EXPECT_DOUBLE_EQ(table.chance(2, 1, false), 1.0 / 8 + 2.0 / 8 * 5 / 8);
    for (int own = 1; own <= 4; ++own) {
        for (int other = 1; other <= 4; ++other)
            EXPECT_NEAR(table.chance(own, other, true) + table.chance(other, own, false), 1, 1e-15);
    }
}

TEST(MatchTable, TwoPointsCountOnlyForOneWhoNeedsThem) {
    const MatchTable table(kOpening, 5);
    EXPECT_TRUE(table.stakes({5, {4, 4}}).count_only_wins());
    const Stakes trailing = table.stakes({5, {3, 4}});
    EXPECT_DOUBLE_EQ(trailing.double_win, 3.0 / 5);
    EXPECT_EQ(trailing.double_loss, 0);
    const Stakes leading = table.stakes({5, {4, 3}});
    EXPECT_EQ(leading.double_win, 0);
    EXPECT_DOUBLE_EQ(leading.single_loss + leading.unit, 1);
}

TEST(MatchTable, TheLongestLeadStillHasStakes) {
    const MatchTable table(kOpening, kLongestMatch);
    const Stakes stakes = table.stakes({kLongestMatch, {kLongestMatch - 1, 0}});
    EXPECT_GT(stakes.double_loss, 0.1);
    EXPECT_LT(stakes.double_loss, 10);
}

}  // namespace
}  // namespace dicelab::gioul
