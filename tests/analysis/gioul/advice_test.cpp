#include "analysis/gioul/advice.h"
#include "strategies/gioul/expert/expert.h"

#include <gtest/gtest.h>

#include <cmath>

#include "analysis/gioul/exact_matchup.h"
#include "analysis/gioul/passed_numbers.h"
#include "analysis/gioul/rollout.h"
#include "sim/gioul/notation.h"
#include "sim/runner.h"
#include "strategies/gioul/expert/network_file.h"
#include "strategies/gioul/heuristics.h"

namespace dicelab::gioul {
namespace {

const Rules kRules;
const Position kMidgame = parse_position("24:3 20 19:2 17 14:2 12 9:2 6:3/24:4 21 20:2 18 15:2 10 7:2 4:2", kRules);

Advice advice_for(const Play& play, const AdviceSettings& settings) {
    return advise(play, built_in_network(Direction::opposite), settings, Isa::best());
}

// The network was trained for 15 checkers and for other play than this, so its idea of luck is poor. The mean must
// still be the solver's.
TEST(GioulRollout, SubtractingLuckLeavesTheMeanUnbiased) {
    const Rules rules{.checkers = 2};
    const Position position = parse_position("21 14/23 17", rules);
    const auto player = make_heuristic(Heuristic::spread);
    const Prospects exact = solve_matchup(rules, position, {player.get(), player.get()})[1];
    const Evaluator evaluator(built_in_network(Direction::opposite)->weights, Isa::best());
    const Play ending(rules, position[0], position[1], {}, false);

    constexpr int kGames = 20'000;
    std::array<double, 3> sums{};
    std::array<double, 3> squares{};
    for (std::uint64_t game = 0; game < kGames; ++game) {
        const Rollout rollout = roll_out(ending, *player, &evaluator, {1, game});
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
    const Play play(kRules, kMidgame[0], kMidgame[1], Numbers::ordinary(3, 1), false);
    const Advice adjusted = advice_for(play, {.candidates = 1, .games = 400});
    const Advice plain = advice_for(play, {.candidates = 1, .games = 400, .subtract_luck = false});
    EXPECT_LT(2 * adjusted.plays[0].win_rate.error, plain.plays[0].win_rate.error);
    EXPECT_NEAR(adjusted.plays[0].win_rate.value, plain.plays[0].win_rate.value, 3 * plain.plays[0].win_rate.error);
    EXPECT_NEAR(*adjusted.variance_ratio, std::pow(plain.plays[0].win_rate.error / adjusted.plays[0].win_rate.error, 2),
                1e-6);
}

TEST(GioulAdvice, RanksByLossAndDropsTheClearlyWorse) {
    const Position position = parse_position("6 2/2 1", kRules);
    const Advice advice = advice_for(Play(kRules, position[0], position[1], Numbers::ordinary(6, 2), false), {});
    ASSERT_EQ(advice.plays.size(), 2);
    EXPECT_TRUE(advice.plays[0].ending.mine().finished());
    EXPECT_EQ(advice.plays[0].win_rate.value, 1);
    EXPECT_FALSE(advice.plays[0].loss);
    EXPECT_TRUE(advice.plays[1].dropped);
    EXPECT_LT(advice.plays[1].games, advice.plays[0].games);
    EXPECT_GT(advice.plays[1].loss->low, 0.9);
}

// With one checker a side the adviser's own player can be solved, so the truth is known even where wins are rare.
TEST(GioulAdvice, IntervalsHoldTheTruthInLopsidedPositions) {
    const Rules rules{.checkers = 1};
    const auto player = make_expert(built_in_network(Direction::opposite), {.beam = 4});
    for (const char* text : {"20/9", "22/4", "12/2", "9/24"}) {
        const Position position = parse_position(text, rules);
        const double truth = solve_matchup(rules, position, {player.get(), player.get()})[1].win;
        constexpr int kSeeds = 300;
        int held = 0;
        for (std::uint64_t seed = 1; seed <= kSeeds; ++seed) {
            const Play ending(rules, position[0], position[1], {}, false);
            const Estimate rate = advice_for(ending, {.games = 60, .seed = seed}).plays[0].win_rate;
            held += rate.low <= truth && truth <= rate.high ? 1 : 0;
        }
        fmt::print("{}: the truth is {:.4f}, and is held {} times in {}\n", text, truth, held, kSeeds);
        EXPECT_GE(held, 0.93 * kSeeds) << text;
    }
}

TEST(GioulAdvice, IsTheSameOnAnyNumberOfThreads) {
    const Play play(kRules, kMidgame[0], kMidgame[1], parse_passed_numbers("5 6 6 6 6", kRules), true);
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
