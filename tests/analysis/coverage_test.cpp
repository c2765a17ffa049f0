// The intervals and the sequential test against exact values, over many seeds. docs/method.md quotes what this prints.
#include <gtest/gtest.h>

#include "analysis/exact.h"
#include "analysis/plan.h"
#include "base/text.h"
#include "tests/support/matchups.h"

namespace dicelab {
namespace {

/// A share of 95% has a standard error of 0.35 points over this many, so the bounds lie four of those away.
constexpr int kSeeds = 4000;

/// Calls `use(study)` with the plan played from each seed.
template <class Use>
void for_each_seed(Plan plan, int seeds, Use use) {
    Resources resources;
    with_threads(1, [&] {
        for (int seed = 1; seed <= seeds; ++seed) {
            plan.schedule.seed = seed;
            Study study{plan};
            study.progress = play_all(prepare_jobs(study, resources), Isa::best());
            use(study);
        }
    });
}

ExactPlayer truth(const Lineup& lineup) { return solve_matchup(prepared(lineup), First::rotate).players[0]; }

bool covers(const Estimate& estimate, double value) { return estimate.low <= value && value <= estimate.high; }

void expect_coverage(const std::vector<std::string>& strategies, double precision) {
    const Lineup lineup{"run-for-it", strategies};
    const ExactPlayer exact = truth(lineup);
    for (const bool paired : {true, false}) {
        for (const bool stops_early : {false, true}) {
            Plan plan{
                .matchups = {{lineup}}, .schedule = {.paired = paired}, .entries = stops_early ? kMostGames : 3000};
            if (stops_early) plan.precision = precision;
            double rates = 0;
            double points = 0;
            double widest = 0;  // in sets
            for_each_seed(plan, kSeeds, [&](const Study& study) {
                rates += covers(study.estimates(0).win_rate(0), exact.win_rate) ? 100.0 / kSeeds : 0;
                widest = std::max(widest, study.estimates(0).win_rate(0).reach() * study.estimates(0).wins(0).sets);
                points += covers(study.estimates(0).mean_points(0), exact.mean_points) ? 100.0 / kSeeds : 0;
            });
            fmt::print("{} paired={} precision={}: win rate {:.2f}%, points {:.2f}%\n", join(strategies, " "), paired,
                       stops_early, rates, points);
            EXPECT_NEAR(points, 95.5, 2);
            EXPECT_GE(rates, 93.5);
            // Paired with itself a strategy wins exactly half, so there it is the width that can be wrong.
            if (paired && strategies[0] == strategies[1]) {
                EXPECT_LE(widest, 2.0);
            } else {
                EXPECT_LE(rates, 97.5);
            }
        }
    }
}

TEST(Coverage, TwoEvenPlayers) { expect_coverage({"threshold:10", "threshold:15"}, 0.02); }
TEST(Coverage, TwoLopsidedPlayers) { expect_coverage({"threshold:10", "threshold:30"}, 0.01); }
TEST(Coverage, ThreeEvenPlayers) { expect_coverage({"threshold:10", "threshold:15", "threshold:20"}, 0.02); }
TEST(Coverage, ThreeLopsidedPlayers) { expect_coverage({"threshold:30", "threshold:10", "threshold:15"}, 0.02); }
TEST(Coverage, AStrategyAgainstItself) { expect_coverage({"threshold:15", "threshold:15"}, 0.02); }

/// The share of seeds in which the test gives `verdict`.
double rate_of(Verdict verdict, const Lineup& lineup, const SequentialTest& test, bool paired) {
    constexpr int kTrials = 1000;
    double share = 0;
    for_each_seed(
        {.matchups = {{lineup}}, .schedule = {.paired = paired}, .entries = kMostGames, .test = test}, kTrials,
        [&](const Study& study) { share += test.verdict(study.estimates(0)) == verdict ? 1.0 / kTrials : 0; });
    fmt::print("{} wrongly {}: {:.1f}%\n", join(lineup.strategies, " "), test.name(verdict), 100 * share);
    return share;
}

TEST(Compare, KeepsItsErrorRatesAtBothHypotheses) {
    const Lineup equal{"run-for-it", {"threshold:15", "threshold:15"}};
    const Lineup ahead{"run-for-it", {"optimal", "threshold:15"}};
    const Lineup behind{"run-for-it", {"threshold:15", "optimal"}};
    const double margin = truth(ahead).win_rate - 0.5;
    const SequentialTest better{.margin = margin};
    const SequentialTest not_worse{.expectation = Expectation::not_worse, .margin = margin};
    EXPECT_LE(rate_of(Verdict::holds, equal, better, false), 0.05);
    EXPECT_LE(rate_of(Verdict::fails, ahead, better, true), 0.05);
    EXPECT_LE(rate_of(Verdict::holds, behind, not_worse, true), 0.05);
    EXPECT_LE(rate_of(Verdict::fails, equal, not_worse, false), 0.05);
}

// The two differ in one game of 150, so a run often begins with thousands of sets that show no difference.
TEST(Compare, KeepsASmallAlphaWhenStrategiesRarelyDiffer) {
    const Lineup lineup{"run-for-it", {"stop-if:points >= 15 and not (score == 40 and lead >= 30)", "threshold:15"}};
    const SequentialTest test{
        .expectation = Expectation::not_worse, .margin = 0.5 - truth(lineup).win_rate, .alpha = 1e-4};
    int wrong = 0;
    for_each_seed({.matchups = {{lineup}}, .entries = kMostGames, .test = test}, 20'000,
                  [&](const Study& study) { wrong += verdict_of(study, 0) == Verdict::holds ? 1 : 0; });
    fmt::print("wrongly not-worse: {} of 20,000\n", wrong);
    EXPECT_LE(wrong, 2);
}

TEST(Compare, IntervalsAllowForTheStopping) {
    constexpr int kTrials = 1000;
    const std::vector<std::vector<std::string>> matchups{{"threshold:15", "optimal"},
                                                         {"threshold:10", "threshold:15"},
                                                         {"threshold:15", "threshold:10"},
                                                         {"optimal", "threshold:15"},
                                                         {"threshold:10", "threshold:30"}};
    for (const auto& strategies : matchups) {
        const Lineup lineup{"run-for-it", strategies};
        const ExactResult exact = solve_matchup(prepared(lineup), First::rotate);
        std::array<int, 4> held{};
        std::array<int, 2> better{};  // verdicts, and those of them that held the win rate
        for_each_seed({.matchups = {{lineup}}, .entries = kMostGames, .test = SequentialTest{}}, kTrials,
                      [&](const Study& study) {
                          const Estimates estimates = study.estimates(0);
                          const std::array covered{covers(estimates.win_rate(0), exact.players[0].win_rate),
                                                   covers(estimates.mean_points(0), exact.players[0].mean_points),
                                                   covers(estimates.first_mover_win_rate(), exact.first_mover_win_rate),
                                                   covers(estimates.mean_turns(), exact.mean_turns)};
                          for (std::size_t i = 0; i < held.size(); ++i) held[i] += covered[i] ? 1 : 0;
                          if (verdict_of(study, 0) == Verdict::holds)
                              better = {better[0] + 1, better[1] + (covered[0] ? 1 : 0)};
                      });
        fmt::print("{}, gap {:+.4f}: win rate {}, points {}, first mover {}, turns {} of {}; {} of {} called better\n",
                   join(strategies, " "), exact.players[0].win_rate - 0.5, held[0], held[1], held[2], held[3], kTrials,
                   better[1], better[0]);
        for (const int count : held) EXPECT_GE(count, 0.95 * kTrials);
        if (exact.players[0].win_rate > 0.5) {
            EXPECT_GE(better[1], 0.95 * better[0]);
        }
    }
}

TEST(Compare, KeepsItsErrorRatesOnPoints) {
    const Lineup lineup{"run-for-it", {"threshold:10", "threshold:15"}};
    const auto players = solve_matchup(prepared(lineup), First::rotate).players;
    const SequentialTest test{.metric = Metric::points, .margin = players[0].mean_points - players[1].mean_points};
    EXPECT_LE(rate_of(Verdict::fails, lineup, test, true), 0.05);
    EXPECT_LE(rate_of(Verdict::holds, {"run-for-it", {"threshold:15", "threshold:15"}}, test, false), 0.05);
}

}  // namespace
}  // namespace dicelab
