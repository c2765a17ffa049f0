#include "strategies/gioul/exact/race.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "sim/gioul/endings.h"
#include "strategies/gioul/exact/bear_off.h"
#include "strategies/gioul/exact/winning_play.h"
#include "strategies/gioul/expert/expert.h"
#include "strategies/gioul/expert/network_file.h"
#include "tests/support/gioul_generators.h"

namespace dicelab::gioul {
namespace {

/// Returns a side with up to three checkers outside home.
Side side_near_home(int checkers, int farthest) {
    Side side(kMostCheckers);
    for (int i = 0; i < checkers; ++i) side.place(any_number(1, i < 3 ? farthest : kHomePoints), 1);
    return side;
}

Play played_by_expert(Play play, const ExpertSettings& settings) {
    Coin coin({});
    make_expert(built_in_network(play.rules().direction), play.rules(), settings)->play(play, coin);
    return play;
}

RC_GTEST_PROP(Race, TheExpertLeavesTheFewestRollsOfAllEndings, ()) {
    const Rules rules{.ladder = any_number(0, 3) > 0};
    const Side mine = side_near_home(any_number(4, kMostCheckers), 15);
    Side theirs(kMostCheckers);
    theirs.place(any_number(1, 6), 5);
    const int number = any_number(1, 6);
    const Play play(rules, mine, theirs, Numbers::of({number, number}, rules.ladder), false);
    const auto rolls_after = [&](const Play& ending) {
        return ending.mine().held() <= kHome ? bear_off_table(rules.ladder).mean_rolls(ending.mine()) : HUGE_VAL;
    };
    double fewest = HUGE_VAL;
    for_each_ending(play, [&](const Play& ending) { fewest = std::min(fewest, rolls_after(ending)); });
    RC_ASSERT(rolls_after(played_by_expert(play, {})) == fewest);
}

RC_GTEST_PROP(WinningPlay, IsFoundWhereverAnEndingWinsAndNoLevelMissesIt, ()) {
    Rules rules = any_rules();
    rules.checkers = kMostCheckers;
    rules.ladder_after = 0;
    rules.plays_most = any_number(0, 4) == 0;
    const Side mine = side_near_home(any_number(1, 13), 12);
    Side theirs(kMostCheckers);
    theirs.place(opposing_point(20, rules.direction), 1);
    for (int blocks = any_number(0, 3); blocks > 0; --blocks) {
        if (const int p = any_number(1, 10); mine[p] == 0) theirs.place(opposing_point(p, rules.direction), 1);
    }
    const int number = any_number(1, 6);
    const Roll roll = any_number(0, 4) == 0 ? any_roll() : Roll{number, number};
    const Play play(rules, mine, theirs, Numbers::of(roll, rules.ladder), any_number(0, 1) == 1);
    bool can_win = false;
    for_each_ending(play, [&](const Play& ending) { can_win |= ending.mine().finished(); });
    RC_TAG(can_win);
    RC_ASSERT(winning_play(play).has_value() == can_win);
    RC_ASSERT(played_by_expert(play, {.level = static_cast<double>(any_number(1, kLevels))}).mine().finished() ==
              can_win);
}

}  // namespace
}  // namespace dicelab::gioul
