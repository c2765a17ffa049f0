#include "sim/run_for_it/faces.h"
#include "tests/support/chi_square.h"

namespace dicelab::run_for_it {
namespace {

constexpr std::array kRetries{Retry::always, Retry::once, Retry::never};

TEST(RunForIt, TheLongestExtensionIsTaken) {
    EXPECT_EQ(extend_run(0, Faces{1, 2, 3, 5, 5, 6}), 3);
    EXPECT_EQ(extend_run(3, Faces{1, 3, 4}), 4);
    EXPECT_EQ(extend_run(3, Faces{1, 5, 6}), 3);
}

TEST(RunForIt, OnlyThreeOfAKindWithoutAOneIsRetried) {
    EXPECT_TRUE(is_retried(Faces{2, 2, 2, 3, 4, 5}, Retry::always, 9));
    EXPECT_FALSE(is_retried(Faces{2, 2, 2, 3, 4, 5}, Retry::once, 1));
    EXPECT_FALSE(is_retried(Faces{2, 2, 2, 1, 4, 5}, Retry::always, 0));
    EXPECT_FALSE(is_retried(Faces{2, 2, 3, 3, 4, 4}, Retry::always, 0));
}

TEST(RunForIt, OpeningRollsHaveTheKnownChances) {
    const std::array ways{11529, 8162, 5460, 3360, 1800, 720};
    for (int i = 0; i < kDice; ++i) EXPECT_NEAR(advances(Retry::always)[0][i].chance, ways[i] / 39131.0, 1e-15);
}

TEST(Chains, GiveTheKnownPointsATurn) {
    const std::array known{9.071196749, 10.190062262, 10.028846844, 8.469672932, 5.640691747, 2.300164286};
    for (int dice = 1; dice <= kDice; ++dice) {
        double points = 0;
        for (Chain chain = 1U << (dice - 1); chain < kChains; ++chain) {
            points += exact_chance(chain, Retry::always) * kPointsPerDie * (dice + __builtin_ctz(chain >> (dice - 1)));
        }
        EXPECT_NEAR(points, known[dice - 1], 1e-9);
    }
}

TEST(Chains, HaveTheirChanceWithinOneDraw) {
    for (const Retry retry : kRetries) {
        for (Chain chain = 0; chain < kChains; ++chain) {
            EXPECT_NEAR(ChainTable::of(retry).chance(chain), exact_chance(chain, retry), 0x1p-32);
        }
    }
}

TEST(Chains, AreDrawnWithThoseChances) {
    std::vector<double> counts(kChains);
    std::vector<double> chances(kChains);
    for (Chain chain = 0; chain < kChains; ++chain) chances[chain] = exact_chance(chain, Retry::always);
    Stream dice({}, Purpose::dice);
    for (std::uint32_t turn = 0; turn < 10'000'000; ++turn)
        ++counts[ChainTable::of(Retry::always).draw({}, dice, turn)];
    EXPECT_TRUE(fits(counts, chances));
}

TEST(Chains, OfSuccessiveTurnsAndNeighbouringSeedsAreIndependent) {
    const auto opening = [](std::uint64_t seed, std::uint32_t turn) {
        Stream dice({.seed = seed}, Purpose::dice);
        return __builtin_ctz(ChainTable::of(Retry::always).draw({.seed = seed}, dice, turn) | kChains);
    };
    const std::array ways{11529.0, 8162.0, 5460.0, 3360.0, 1800.0, 720.0, 8100.0};
    std::vector<double> chances(49);
    for (int i = 0; i < 49; ++i) chances[i] = ways[i / 7] * ways[i % 7] / (39131.0 * 39131.0);
    std::vector<double> turns(49);
    std::vector<double> seeds(49);
    for (std::uint32_t i = 0; i < 600'000; i += 3) {
        ++turns[7 * opening(1, i) + opening(1, i + 1)];
        ++seeds[7 * opening(i, 0) + opening(i + 1, 0)];
    }
    EXPECT_TRUE(fits(turns, chances));
    EXPECT_TRUE(fits(seeds, chances));
}

TEST(Faces, OfReplaysAreFairDice) {
    for (const Retry retry : kRetries) {
        Stream dice({}, Purpose::dice);
        DieRoller roller({}, Purpose::faces);
        std::vector<double> first_three(216);
        std::vector<double> later(6);
        for (std::uint32_t turn = 0; turn < 30'000; ++turn) {
            const auto rolls = faces_for(ChainTable::of(retry).draw({}, dice, turn), retry, roller);
            ++first_three[36 * rolls[0][0] + 6 * rolls[0][1] + rolls[0][2] - 43];
            for (std::size_t i = 1; i < rolls.size(); ++i) ++later[rolls[i].back() - 1];
        }
        EXPECT_TRUE(fits(first_three));
        EXPECT_TRUE(fits(later));
    }
}

}  // namespace
}  // namespace dicelab::run_for_it
