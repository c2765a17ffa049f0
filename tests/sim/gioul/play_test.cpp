#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "sim/gioul/endings.h"
#include "sim/gioul/notation.h"
#include "sim/gioul/turn.h"
#include "strategies/gioul/heuristics.h"
#include "tests/support/gioul_generators.h"

namespace dicelab::gioul {
namespace {

Turn turn_of(Position& position, Roll roll, const Rules& rules = {}, Heuristic heuristic = Heuristic::rear,
             std::uint32_t number = 0) {
    const auto strategy = make_heuristic(heuristic);
    Coin coin({});
    coin.start_turn(number);
    return play_turn(rules, position, 0, roll, {strategy.get(), strategy.get()}, coin);
}

Turn turn_of(std::string_view text, Roll roll, const Rules& rules = {}) {
    Position position = parse_position(text, rules);
    return turn_of(position, roll, rules);
}

TEST(GioulLadder, ClimbsToSixes) { EXPECT_EQ(to_text(Numbers::of({4, 4}, true)), "4 4 4 4 5 5 5 5 6 6 6 6"); }

TEST(GioulLadder, PassesWhatTheRollerCannotPlay) {
    const Turn turn = turn_of("24:1/7:1 24:1", {6, 6});
    EXPECT_EQ(to_text(turn.passed), "6 6 6 6");
    EXPECT_EQ(to_text(turn.received_steps), "24/18 18/12 12/6");
}

TEST(GioulLadder, PassesOnlyIfStartedWhenTheRulesSaySo) {
    const Rules rules{.pass = Pass::started_ladders};
    EXPECT_TRUE(turn_of("24:1/7:1 24:1", {6, 6}, rules).passed.empty());
    EXPECT_EQ(to_text(turn_of("24:1/13:1 24:1", {6, 6}, rules).passed), "6 6 6");
}

TEST(GioulRoll, TheHigherNumberIsPlayedIfOnlyOneCanBe) {
    const Turn turn = turn_of("24:1/8:1", {1, 6});
    EXPECT_EQ(to_text(turn.steps), "24/18");
    EXPECT_EQ(to_text(turn.passed), "1");
}

TEST(GioulEndings, OfDoublesFromTheStartAreKnown) {
    const Rules rules;
    const Position start = start_position(rules);
    for (const auto& [die, endings] : {std::pair{6, 4U}, {5, 74U}, {4, 2578U}, {3, 59'810U}, {2, 627'658U}}) {
        EXPECT_EQ(for_each_ending(Play(rules, start[0], start[1], Numbers::of({die, die}, true), false), [](auto&) {}),
                  endings);
    }
    EXPECT_THROW(for_each_ending(
                     Play(rules, start[0], start[1], Numbers::of({5, 5}, true), false), [](auto&) {}, 73),
                 InputError);
}

/// The rule for one step, on counts alone.
bool may_step(const Side& mine, const Side& theirs, Direction direction, int from, int number) {
    if (mine[from] == 0) return false;
    if (from > number) return theirs[opposing_point(from - number, direction)] == 0;
    for (int p = kPoints; p > from; --p) {
        if (mine[p] > 0 && (p > kHomePoints || from < number)) return false;
    }
    return true;
}

using StepSet = std::set<std::pair<int, int>>;

StepSet brute_force(const Position& position, Direction direction, int high, int low) {
    StepSet both;
    std::map<int, StepSet> alone;
    for (const int number : {high, low}) {
        for (int from = 1; from <= kPoints; ++from) {
            if (!may_step(position[0], position[1], direction, from, number)) continue;
            alone[number].emplace(from, number);
            Side after = position[0];
            after.move({from, number});
            for (int next = 1; next <= kPoints; ++next) {
                if (after.pips() == 0 || may_step(after, position[1], direction, next, high + low - number))
                    both.emplace(from, number);
            }
        }
    }
    return high == low || (both.empty() && !alone[high].empty()) ? alone[high] : both.empty() ? alone[low] : both;
}

RC_GTEST_PROP(GioulSteps, EqualABruteForceSearch, ()) {
    const Rules rules = any_rules();
    const Position position = any_position(rules);
    for (int high = 1; high <= 6; ++high) {
        for (int low = 1; low <= high; ++low) {
            StepSet legal;
            const Play play(rules, position[0], position[1], Numbers::of({high, low}, true), false);
            for (const Step step : play.legal().list()) legal.emplace(step.from, step.number);
            RC_ASSERT(legal == brute_force(position, rules.direction, high, low));
        }
    }
}

RC_GTEST_PROP(GioulTurns, ConserveCheckersAndShareNoPoint, ()) {
    const Rules rules = any_rules();
    Position position = any_position(rules);
    for (std::uint32_t number = 0; number < 30 && !game_over(position); ++number) {
        turn_of(position, any_roll(), rules, Heuristic::random, number);
        std::swap(position[0], position[1]);
        std::array checkers{position[0].borne_off(), position[1].borne_off()};
        for (int p = 1; p <= kPoints; ++p) {
            for (const int seat : {0, 1}) checkers[seat] += position[seat][p];
            RC_ASSERT(position[0][p] * position[1][opposing_point(p, rules.direction)] == 0);
            RC_ASSERT(static_cast<int>(position[0].held() >> p & 1) +
                          static_cast<int>(position[0].stacked() >> p & 1) ==
                      std::min(position[0][p], 2));
        }
        RC_ASSERT(checkers[0] == rules.checkers);
        RC_ASSERT(checkers[1] == rules.checkers);
    }
}

RC_GTEST_PROP(GioulNotation, RoundTrips, ()) {
    const Rules rules = any_rules();
    const Position position = any_position(rules);
    const Roll roll = any_roll();
    RC_ASSERT(static_cast<bool>(parse_position(to_text(position), rules) == position));
    RC_ASSERT(static_cast<bool>(parse_roll(to_text(roll)) == roll));
}

TEST(GioulNotation, TakesCommasAnyOrderAndBarePoints) {
    EXPECT_EQ(to_text(parse_position(" 3, 24:2 ,7 / 24:15", {})), "24:2 7:1 3:1/24:15");
}

}  // namespace
}  // namespace dicelab::gioul
