#include "analysis/intervals.h"

#include <gtest/gtest.h>

#include <cmath>

#include "analysis/csv.h"

namespace dicelab {
namespace {

Sample sample_of(const std::vector<std::pair<int, int>>& totals_and_repeats, int games_in_set) {
    Moments moments;
    std::uint64_t sets = 0;
    for (const auto& [total, repeats] : totals_and_repeats) {
        for (int i = 0; i < repeats; ++i, ++sets) moments.add_set(total, games_in_set);
    }
    return Sample::per_entry(moments, games_in_set, sets);
}

TEST(RateInterval, IsWilsonsForSingleGames) {
    const Estimate rate = rate_estimate(sample_of({{1, 81}, {0, 182}}, 1), 0.95);
    EXPECT_NEAR(rate.low, 0.2553, 5e-5);
    EXPECT_NEAR(rate.high, 0.3662, 5e-5);
}

TEST(RateInterval, NarrowsWhenPairsSplit) {
    const Estimate independent = rate_estimate(sample_of({{0, 250}, {1, 500}, {2, 250}}, 2), 0.95);
    const Estimate paired = rate_estimate(sample_of({{0, 50}, {1, 900}, {2, 50}}, 2), 0.95);
    EXPECT_NEAR(independent.reach(), 1.96 * std::sqrt(0.25 / 2000), 1e-4);
    EXPECT_NEAR(paired.reach(), 1.96 * std::sqrt(0.025 / 1000), 3e-4);
}

TEST(Intervals, AreNeverEmpty) {
    for (const int sets : {1, 2, 1000}) {
        for (const int total : {0, 1, 2}) {
            const Sample sample = sample_of({{total, sets}}, 2);
            for (const Estimate& estimate : {rate_estimate(sample, 0.95), mean_estimate(sample, 0.95, 0, 1)}) {
                EXPECT_LT(estimate.low, estimate.high);
                EXPECT_LE(std::max(0.0, estimate.low), total / 2.0);
                EXPECT_GE(std::min(1.0, estimate.high), total / 2.0);
            }
        }
    }
}

TEST(MeanInterval, IsStudents) {
    const Estimate mean = mean_estimate(sample_of({{10, 1}, {12, 1}, {14, 1}}, 1), 0.95, 0, 100);
    EXPECT_NEAR(mean.high - 12, 4.302653 * 2 / std::sqrt(3), 1e-5);
}

TEST(Csv, RoundsIntervalsOutwards) {
    EXPECT_EQ(Row().estimate("x", Estimate{0.5, 0.5 - 1e-12, 0.5 + 1e-12}).cells(), "0.50000000,0.49999999,0.50000001");
    EXPECT_EQ(fixed(-1e-12, 3), "0.000");
}

TEST(Csv, KeepsLabelsAsText) {
    EXPECT_EQ(Row().label("a", "=1+1").label("b", "x,\"y\"").add("c", "-/24:1").cells(),
              "'=1+1,\"x,\"\"y\"\"\",-/24:1");
}

}  // namespace
}  // namespace dicelab
