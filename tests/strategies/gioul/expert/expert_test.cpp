#include "strategies/gioul/expert/expert.h"

#include <gtest/gtest.h>

#include "sim/gioul/notation.h"
#include "strategies/gioul/exact/bear_off.h"
#include "strategies/gioul/expert/lookahead.h"
#include "strategies/gioul/expert/network_file.h"
#include "tests/support/matchups.h"

namespace dicelab::gioul {
namespace {

double win_rate(const Lineup& lineup, std::uint64_t sets) {
    return static_cast<double>(tally_of(lineup, sets).players[0].wins.sum) / static_cast<double>(2 * sets);
}

std::vector<std::string> warnings_for(const Lineup& lineup) {
    Resources resources;
    prepare(lineup, resources);
    return resources.warnings.all();
}

TEST(Expert, BeatsSpreadInSevenGamesOfTen) { EXPECT_GT(win_rate({"gioul", {"expert", "spread"}}, 2000), 0.70); }

TEST(Expert, BeatsSpreadAtGulBara) { EXPECT_GT(win_rate({"gul-bara", {"expert", "spread"}}, 500), 0.70); }

TEST(Expert, EachLevelBeatsTheOneBelow) {
    for (int level = 2; level <= kLevels; ++level) {
        const auto name = [](int n) { return fmt::format("expert:level={}", n); };
        EXPECT_GT(win_rate({"gioul", {name(level), name(level - 1)}}, 300), 0.55) << level;
    }
}

TEST(Expert, PlayingForPointsLosesFewerDoubleGames) {
    const auto double_losses = [](const char* strategy) {
        return static_cast<int>(tally_of({"gioul", {strategy, "spread"}}, 1000).players[1].double_wins.sum);
    };
    EXPECT_LT(double_losses("expert:goal=points,beam=1"), double_losses("expert:beam=1"));
}

TEST(Expert, BearsOffByTheTableEvenWithABlankNetwork) {
    const Rules rules;
    const Position position = parse_position("6:4 5:3 3:5 1:3/12:15", rules);
    const auto expert = make_expert(std::make_shared<Network>(), rules, {});
    for (const Roll roll : kRolls) {
        Play play(rules, position[0], position[1], Numbers::of(roll, true), false);
        Play by_table = play;
        Coin coin({});
        expert->play(play, coin);
        while (!by_table.over()) by_table.make(bear_off_table(true).best_step(by_table));
        EXPECT_EQ(to_text(play.steps()), to_text(by_table.steps()));
    }
}

TEST(Expert, LookingAheadSeesWhatIsHandedOver) {
    const Rules rules{.direction = Direction::same};
    const auto blank = std::make_unique<Network>();
    const Estimator estimator(blank->weights, Isa::best());
    // The 6s are blocked, and the first bears off the last opposing checker.
    const Position blocked = parse_position("24:15/6", rules);
    const Play ending(rules, blocked[0], blocked[1], Numbers::of({6, 6}, true), false);
    ASSERT_TRUE(ending.over());
    EXPECT_EQ(chances_a_roll_ahead(estimator, ending, 0, Stakes::of_wins()), Chances::of_win(2).for_opponent());
}

TEST(Expert, LookingAheadAveragesOverTheRolls) {
    const Rules rules;
    const auto blank = std::make_unique<Network>();
    const Position position = parse_position("1/6", rules);
    const Play ending(rules, position[0], position[1], {}, false);
    // Eight rolls leave the opponent's checker on the board, which a blank network calls even.
    const Chances chances = chances_a_roll_ahead({blank->weights, Isa::best()}, ending, 0, Stakes::of_wins());
    EXPECT_NEAR(chances.win, Chances::kCertain * 4.0 / 36, 1);
}

TEST(Expert, WarnsOnlyOfAFileForOtherRules) {
    EXPECT_TRUE(warnings_for({"gioul", {"expert", "rear"}}).empty());
    EXPECT_TRUE(warnings_for({"gioul", {"expert:effort=0.01", "rear"}, {"pass=none"}}).empty());
    const std::string file = "network:" DICELAB_SOURCE_DIR "/strategies/gioul/expert/networks/gioul.net";
    const auto warnings = warnings_for({"gioul", {file, file + ",level=2"}, {"pass=none"}});
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_NE(warnings[0].find("(pass=all)"), std::string::npos);
}

TEST(Expert, RefusesBadSettings) {
    for (const char* text :
         {"expert:3", "expert:level=0", "expert:level=6", "expert:depth=2", "expert:goal=fun", "expert:levl=2",
          "expert:level=1,level=2", "expert:beam=0", "expert:effort=0", "network", "network:no.net", "optimal"}) {
        EXPECT_THROW(prepared({"gioul", {text, "rear"}}), InputError) << text;
    }
}

}  // namespace
}  // namespace dicelab::gioul
