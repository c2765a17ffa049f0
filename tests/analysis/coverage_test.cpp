// The intervals and the sequential test against exact values, over many seeds. docs/method.md quotes what this prints.
#include <gtest/gtest.h>

#include "analysis/exact.h"
#include "analysis/plan.h"
#include "sim/text.h"
#include "tests/support/matchups.h"

namespace dicelab {
namespace {

/// A share of 95% has a standard error of 0.35 points over this many, so the bounds lie four of those away.
constexpr int kSeeds = 4000;

/// Calls `use(study)` with the plan played from each seed.
template <class Use>
void for_each_seed(Plan plan, int seeds, Use use) {
    Workshop workshop;
    with_threads(1, [&] {
        for (int seed = 1; seed <= seeds; ++seed) {
            plan.schedule.seed = seed;
            Study study{plan};
            study.progress = play_all(prepare_jobs(study, workshop), Isa::best());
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
            for_each_seed(plan, kSeeds, [&](const Study& study) {
                rates += covers(study.estimates(0).win_rate(0), exact.win_rate) ? 100.0 / kSeeds : 0;
                points += covers(study.estimates(0).mean_points(0), exact.mean_points) ? 100.0 / kSeeds : 0;
            });
            fmt::print("{} paired={} precision={}: win rate {:.2f}%, points {:.2f}%\n", join(strategies, " "), paired,
                       stops_early, rates, points);
            EXPECT_NEAR(points, 95.5, 2);
            EXPECT_GE(rates, 93.5);
            EXPECT_LE(rates, paired && strategies[0] == strategies[1] ? 100.01 : 97.5);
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

TEST(Compare, KeepsItsErrorRatesOnPoints) {
    const Lineup lineup{"run-for-it", {"threshold:10", "threshold:15"}};
    const auto players = solve_matchup(prepared(lineup), First::rotate).players;
    const SequentialTest test{.metric = Metric::points, .margin = players[0].mean_points - players[1].mean_points};
    EXPECT_LE(rate_of(Verdict::fails, lineup, test, true), 0.05);
    EXPECT_LE(rate_of(Verdict::holds, {"run-for-it", {"threshold:15", "threshold:15"}}, test, false), 0.05);
}

}  // namespace
}  // namespace dicelab
