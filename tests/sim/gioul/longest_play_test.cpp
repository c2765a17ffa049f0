#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "sim/gioul/endings.h"
#include "sim/gioul/notation.h"
#include "tests/support/gioul_generators.h"

namespace dicelab::gioul {
namespace {

/// By the count of unused numbers.
std::map<int, std::set<std::string>> endings_of(const Rules& rules, const Position& position, Numbers numbers,
                                                bool passed) {
    std::map<int, std::set<std::string>> endings;
    for_each_ending(Play(rules, position[0], position[1], numbers, passed),
                    [&](const Play& ending) { endings[ending.numbers().size()].insert(to_text(ending.mine())); });
    return endings;
}

TEST(StrictLadder, LeavesOneEndingOfTwentySix) {
    const Position position = parse_position(
        "21:1 20:1 19:1 18:1 17:1 16:2 15:1 14:1 13:1 12:2 11:3/24:1 23:1 22:1 21:2 20:4 19:2 18:1 17:1 16:1 15:1", {});
    for (const bool most : {false, true}) {
        const Rules rules{.plays_most = most};
        EXPECT_EQ(
            for_each_ending(Play(rules, position[0], position[1], Numbers::of({5, 5}, true), false), [](auto&) {}),
            most ? 1U : 26U);
    }
}

RC_GTEST_PROP(StrictLadder, KeepsExactlyTheFreeEndingsThatPlayMost, ()) {
    Rules rules = any_rules();
    const Position position = any_position(rules);
    const int checkers = rules.checkers - position[0].borne_off();
    // Long ladders for few checkers and short ones for many, so that listing every free ending stays quick.
    const int place = any_number(checkers <= 5 ? 0 : checkers <= 8 ? 8 : 14, kLadderLength - 1);
    const Numbers numbers =
        Numbers::ladder(place, rules.ladder ? kLadderLength : (place / kRungLength + 1) * kRungLength);
    const bool passed = any_number(0, 1) == 1;
    auto expected = endings_of(rules, position, numbers, passed);
    if (!(passed && rules.receiver_skips)) expected.erase(std::next(expected.begin()), expected.end());
    rules.plays_most = true;
    RC_ASSERT(endings_of(rules, position, numbers, passed) == expected);
}

}  // namespace
}  // namespace dicelab::gioul
