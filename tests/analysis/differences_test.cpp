#include <gtest/gtest.h>

#include "analysis/differences.h"
#include "analysis/exact.h"
#include "tests/support/matchups.h"

namespace dicelab {
namespace {

double exact_win_rate(const Lineup& lineup) {
    return solve_matchup(prepared(lineup), First::rotate).players[0].win_rate;
}

/// Of the intervals for all but the best, the share that holds the true gap to the one that was picked.
double coverage_of_gaps(const std::vector<std::string>& values, std::uint64_t sets) {
    constexpr int kTrials = 1500;
    std::vector<std::shared_ptr<const Matchup>> matchups;
    std::vector<double> truths;
    for (const std::string& value : values) {
        matchups.push_back(prepared({"run-for-it", {value, "optimal"}}).matchup);
        truths.push_back(exact_win_rate({"run-for-it", {value, "optimal"}}));
    }
    double covered = 0;
    with_threads(1, [&] {
        for (std::uint64_t seed = 1; seed <= kTrials; ++seed) {
            std::vector<Tally> tallies(values.size());
            std::vector<Contender> contenders(values.size());
            std::size_t best = 0;
            for (std::size_t i = 0; i < values.size(); ++i) {
                // Unequal numbers of sets, as under --precision.
                tallies[i] = tally_sets(*matchups[i], {seed}, {0, sets + sets * (i % 2) * (seed % 2)}, Isa::best());
                contenders[i] = {matchups[i].get(), &tallies[i]};
                if (tallies[i].players[0].wins.sum * tallies[best].sets >
                    tallies[best].players[0].wins.sum * tallies[i].sets)
                    best = i;
            }
            const std::vector<Estimate> gaps = gaps_to_best(contenders, best, 0, {seed}, 0.95, Isa::best());
            for (std::size_t i = 0; i < values.size(); ++i) {
                const double truth = truths[i] - truths[best];
                covered += i != best && gaps[i].low <= truth && truth <= gaps[i].high ? 1 : 0;
            }
        }
    });
    const double share = covered / kTrials / static_cast<double>(values.size() - 1);
    fmt::print("{} values, {} sets: {:.1f}%\n", values.size(), sets, 100 * share);
    return share;
}

TEST(Differences, CoverTheGapBetweenTwo) {
    EXPECT_NEAR(coverage_of_gaps({"threshold:10", "threshold:15"}, 1000), 0.95, 0.017);
}

TEST(Differences, CoverAfterPickingTheBestOfManyThatAreClose) {
    std::vector<std::string> values{"threshold:10", "threshold:15"};
    for (const int lead : {-30, -20, 20, 30})
        values.push_back(fmt::format("stop-if:points >= (lead > {} ? 10 : 15)", lead));
    EXPECT_GE(coverage_of_gaps(values, 1000), 0.95);
}

TEST(Differences, CoverWhereStrategiesRarelyDiffer) {
    EXPECT_GE(coverage_of_gaps({"threshold:15", "stop-if:points >= (lead < -45 ? 20 : 15)"}, 500), 0.95);
}

TEST(Differences, AComparisonAgainstOthersKeepsItsErrorRateAndCovers) {
    constexpr int kTrials = 300;
    const Lineup first{"run-for-it", {"optimal", "threshold:10"}};
    const Lineup second{"run-for-it", {"threshold:15", "threshold:10"}};
    const double gap = exact_win_rate(first) - exact_win_rate(second);
    Plan plan{.matchups = {{first}, {second}}, .entries = kMostGames, .test = SequentialTest{.margin = gap}};
    int wrong = 0;
    int covered = 0;
    Resources resources;
    with_threads(1, [&] {
        for (plan.schedule.seed = 1; plan.schedule.seed <= kTrials; ++plan.schedule.seed) {
            Study study{plan};
            std::vector<Job> jobs = prepare_jobs(study, resources);
            Ledger ledger(std::move(jobs), study.progress, Isa::best());
            play_all(ledger);
            ASSERT_EQ(study.progress[0].tally.sets, study.progress[1].tally.sets);
            const Estimate lead = study.estimates(0).lead(false);
            wrong += verdict_of(study, 0) == Verdict::fails ? 1 : 0;
            covered += lead.low <= gap && gap <= lead.high ? 1 : 0;
        }
    });
    fmt::print("of {} seeds, {} are wrong and {} cover\n", kTrials, wrong, covered);
    EXPECT_LE(wrong, 0.05 * kTrials);
    EXPECT_GE(covered, 0.95 * kTrials);
}

}  // namespace

}  // namespace dicelab
