#include "strategies/gioul/exact/bear_off.h"

#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "base/errors.h"
#include "sim/gioul/endings.h"
#include "sim/gioul/notation.h"

namespace dicelab::gioul {
namespace {

constexpr Rules kPlain{.ladder = false};

Side side(std::string_view text) { return parse_side(text, {}); }

/// The same figure the slow way, through the engine's list of endings.
double by_listing_endings(const Rules& rules, const Side& mine, int rolls_made, std::map<std::string, double>& known) {
    if (mine.finished()) return 0;
    const std::string key = fmt::format("{} {}", to_text(mine), std::min(rolls_made, rules.ladder_after));
    if (known.contains(key)) return known[key];
    const Side nobody(kMostCheckers);
    double mean = 1;
    for (const Roll roll : kRolls) {
        double fewest = 99;
        const Numbers numbers = Numbers::of(roll, rules.ladder_applies(2 * rolls_made));
        for_each_ending(Play(rules, mine, nobody, numbers, false), [&](const Play& ending) {
            fewest = std::min(fewest, by_listing_endings(rules, ending.mine(), rolls_made + 1, known));
        });
        mean += fewest * ways_to_roll(roll) / 36;
    }
    return known[key] = mean;
}

// The figures are from the one-sided database of GNU Backgammon 1.07.
TEST(BearOff, MatchesGnuBackgammonWithPlainDoubles) {
    EXPECT_NEAR(mean_rolls_to_bear_off(kPlain, side("6:15")), 12.266300, 5e-4);
    EXPECT_NEAR(mean_rolls_to_bear_off(kPlain, side("6 5 4 3 2 1")), 3.463645, 5e-4);
    EXPECT_NEAR(mean_rolls_to_bear_off(kPlain, side("6:8 1:7")), 9.489052, 5e-4);
}

TEST(BearOff, AgreesWithASearchOfAllEndings) {
    for (const Rules& rules : {Rules{}, Rules{.ladder_after = 1}, Rules{.ladder_after = 2}, kPlain}) {
        std::map<std::string, double> known;
        const Side mine = side("6:2 4 2 1:2");
        EXPECT_NEAR(mean_rolls_to_bear_off(rules, mine), by_listing_endings(rules, mine, 0, known), 1e-12);
    }
}

TEST(BearOff, NumbersThePositionsWithoutGaps) {
    EXPECT_EQ(home_index(side("-")), 0);
    EXPECT_EQ(home_index(side("1:1")), 1);
    EXPECT_EQ(home_index(side("6:15")), kHomePositions - 1);
}

TEST(BearOff, ItsStepsAchieveItsFigures) {
    const Side nobody(kMostCheckers);
    for (const Rules& rules : {Rules{}, kPlain}) {
        const BearOffTable& table = bear_off_table(rules.ladder);
        for (const Side& mine : {side("6:15"), side("6:4 5:3 3:5 1:3"), side("5:2 2:3")}) {
            double mean = 1;
            for (const Roll roll : kRolls) {
                Play play(rules, mine, nobody, Numbers::of(roll, rules.ladder), false);
                while (!play.over()) play.make(table.best_step(play));
                mean += table.mean_rolls(play.mine()) * ways_to_roll(roll) / 36;
            }
            EXPECT_NEAR(mean, table.mean_rolls(mine), 1e-12);
        }
    }
}

TEST(BearOff, RefusesACheckerOutsideHome) { EXPECT_THROW(mean_rolls_to_bear_off({}, side("7 1")), InputError); }

TEST(BearOff, BlockingEndsOnceTheSidesHavePassedEachOther) {
    EXPECT_TRUE(can_block(side("6"), side("20"), Direction::opposite));
    EXPECT_FALSE(can_block(side("6"), side("18"), Direction::opposite));
    EXPECT_TRUE(can_block(side("6"), side("14"), Direction::same));
    EXPECT_FALSE(can_block(side("6"), side("12"), Direction::same));
}

}  // namespace
}  // namespace dicelab::gioul
