#include "analysis/advice.h"
#include "strategies/gioul/expert/expert.h"

#include <gtest/gtest.h>

#include <cmath>

#include "analysis/gioul/exact_matchup.h"
#include "analysis/gioul/passed_numbers.h"
#include "sim/gioul/notation.h"
#include "sim/gioul/state.h"
#include "sim/runner.h"
#include "strategies/gioul/expert/evaluator.h"
#include "strategies/gioul/expert/network_file.h"
#include "strategies/gioul/expert/rollout.h"
#include "strategies/gioul/heuristics.h"

namespace dicelab::gioul {
namespace {

const Rules kRules;
const Position kMidgame = parse_position("24:3 20 19:2 17 14:2 12 9:2 6:3/24:4 21 20:2 18 15:2 10 7:2 4:2", kRules);

Advice advice_for(const State& state, const AdviceSettings& settings) {
    return advise(state,
                  *make_evaluator(built_in_network(Direction::opposite), state.rules(), settings.goal, Isa::best()),
                  settings);
}

State after_roll(const Rules& rules, const Position& position, Roll roll) {
    State state(rules, position, 0);
    state.apply(place_of(roll));
    return state;
}

// The network was trained for 15 checkers and for other play than this, so its idea of luck is poor. The mean must
// still be the solver's.
TEST(GioulRollout, SubtractingLuckLeavesTheMeanUnbiased) {
    const Rules rules{.checkers = 2};
    const Position position = parse_position("21 14/23 17", rules);
    const auto player = make_heuristic(Heuristic::spread);
    const Prospects exact = solve_matchup(rules, position, {player.get(), player.get()})[1];
    const Estimator estimator(built_in_network(Direction::opposite)->weights, Isa::best());
    const Play ending(rules, position[0], position[1], {}, false);

    constexpr int kGames = 20'000;
    std::array<double, 3> sums{};
    std::array<double, 3> squares{};
    for (std::uint64_t game = 0; game < kGames; ++game) {
        const PlayedOut rollout = roll_out(ending, 0, {}, *player, &estimator, {1, game});
        const Chances adjusted = rollout.result - rollout.luck;
        const std::array values{adjusted.win, adjusted.double_win, adjusted.double_loss};
        for (int k = 0; k < 3; ++k) {
            sums[k] += values[k] / double{Chances::kCertain};
            squares[k] += std::pow(values[k] / double{Chances::kCertain}, 2);
        }
    }
    const std::array truth{exact.win, exact.double_win, exact.double_loss};
    for (int k = 0; k < 3; ++k) {
        const double mean = sums[k] / kGames;
        EXPECT_NEAR(mean, truth[k], 3.5 * std::sqrt((squares[k] / kGames - mean * mean) / kGames)) << k;
    }
}

TEST(GioulAdvice, SubtractingLuckNarrowsTheIntervalAndAgreesWithPlainResults) {
    const State play = after_roll(kRules, kMidgame, {3, 1});
    const Advice adjusted = advice_for(play, {.candidates = 1, .games = 400});
    const Advice plain = advice_for(play, {.candidates = 1, .games = 400, .subtract_luck = false});
    EXPECT_LT(2 * adjusted.plays[0].win_rate.error, plain.plays[0].win_rate.error);
    EXPECT_NEAR(adjusted.plays[0].win_rate.value, plain.plays[0].win_rate.value, 3 * plain.plays[0].win_rate.error);
    EXPECT_NEAR(*adjusted.variance_ratio, std::pow(plain.plays[0].win_rate.error / adjusted.plays[0].win_rate.error, 2),
                1e-6);
}

TEST(GioulAdvice, RanksByLossAndDropsTheClearlyWorse) {
    const State state = after_roll(kRules, parse_position("6 2/2 1", kRules), {6, 2});
    const Advice advice = advice_for(state, {});
    ASSERT_EQ(advice.plays.size(), 2);
    EXPECT_TRUE(state.play_after(advice.plays[0].play).mine().finished());
    EXPECT_EQ(advice.plays[0].win_rate.value, 1);
    EXPECT_FALSE(advice.plays[0].loss);
    EXPECT_TRUE(advice.plays[1].dropped);
    EXPECT_LT(advice.plays[1].games, advice.plays[0].games);
    EXPECT_GT(advice.plays[1].loss->low, 0.9);
}

// With one checker a side the adviser's own player can be solved, so the truth is known even where wins are rare.
TEST(GioulAdvice, IntervalsHoldTheTruthInLopsidedPositions) {
    const Rules rules{.checkers = 1};
    const auto player = make_expert(built_in_network(Direction::opposite), rules, {.beam = 4, .looks_twice = false});
    for (const char* text : {"23/9", "24/4", "15/2", "12/24"}) {
        const State state = after_roll(rules, parse_position(text, rules), {2, 1});
        const Position position{state.play_after(state.first_play()).mine(), state.board()[1]};
        const double truth = solve_matchup(rules, position, {player.get(), player.get()})[1].win;
        constexpr int kSeeds = 300;
        int held = 0;
        for (std::uint64_t seed = 1; seed <= kSeeds; ++seed) {
            const Estimate rate = advice_for(state, {.games = 60, .seed = seed}).plays[0].win_rate;
            held += rate.low <= truth && truth <= rate.high ? 1 : 0;
        }
        fmt::print("{}: the truth is {:.4f}, and is held {} times in {}\n", text, truth, held, kSeeds);
        EXPECT_GE(held, 0.93 * kSeeds) << text;
    }
}

TEST(GioulAdvice, IsTheSameOnAnyNumberOfThreads) {
    State play(kRules, kMidgame, 1);
    play.pass(parse_passed_numbers("5 6 6 6 6", kRules));
    const auto figures = [&](int threads) {
        std::vector<double> all;
        with_threads(threads, [&] {
            for (const AdvisedPlay& advised : advice_for(play, {.candidates = 3, .games = 40}).plays) {
                all.insert(all.end(), {advised.win_rate.value, advised.net_points.high});
            }
        });
        return all;
    };
    EXPECT_EQ(figures(1), figures(4));
}

TEST(GioulPassedNumbers, AreThoseThatTheRulesCanHandOver) {
    EXPECT_EQ(parse_passed_numbers("5 6 6 6 6", kRules), Numbers::ladder(19));
    EXPECT_EQ(parse_passed_numbers("3, 5", kRules), Numbers::ordinary(5, 3));
    EXPECT_EQ(parse_passed_numbers("4 4", {.ladder = false}), Numbers::ladder(14, 16));
    for (const char* text : {"", "7", "4 4", "5 6 6", "6 6 6 6 6", "five"}) {
        EXPECT_THROW(parse_passed_numbers(text, kRules), InputError) << text;
    }
    EXPECT_THROW(parse_passed_numbers("5 3", {.pass = Pass::doubles}), InputError);
    EXPECT_THROW(parse_passed_numbers("6", {.pass = Pass::none}), InputError);
}

}  // namespace
}  // namespace dicelab::gioul
