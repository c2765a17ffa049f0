#include "sim/dice.h"

#if __has_include(<Random123/philox.h>)
#include <Random123/philox.h>
#endif

#include "sim/gioul/numbers.h"
#include "sim/schedule.h"
#include "tests/support/chi_square.h"

namespace dicelab {
namespace {

constexpr int kDraws = 400'000;

int roll_index(const GameKey& key, Purpose purpose, std::uint64_t word) {
    const auto roll = gioul::Roll::from_word(Stream(key, purpose).word(word));
    return 6 * (roll.first - 1) + roll.second - 1;
}

template <class First, class Second>
testing::AssertionResult independent(First first, Second second) {
    std::vector<double> counts(36 * 36);
    for (std::uint64_t i = 0; i < kDraws; ++i) ++counts[36 * first(i) + second(i)];
    return fits(counts);
}

TEST(Dice, AreThePhiloxStreamOfTheirKey) {
    const Words expected = philox::scramble({2, 1, 9, 0x02030004}, {6, 5});
    Stream stream({.seed = 0x500000006, .set = 0x100000002, .deal = 3, .game = 4}, Purpose::coin);
    for (int i = 0; i < 4; ++i) EXPECT_EQ(stream.word(36 + i), expected[i]);
}

TEST(Dice, PhiloxIsThatOfItsAuthors) {
#if __has_include(<Random123/philox.h>)
    Words words{};
    for (std::uint32_t i = 0; i < 1000; ++i) {
        const auto expected = r123::Philox4x32()({{words[0], words[1], words[2], words[3]}}, {{words[3], i}});
        words = philox::scramble(words, {words[3], i});
        ASSERT_EQ(words, (Words{expected[0], expected[1], expected[2], expected[3]}));
    }
#else
    GTEST_SKIP() << "needs Random123";
#endif
}

TEST(Dice, FacesAreFair) {
    DieRoller roller({}, Purpose::faces);
    std::vector<double> counts(6);
    for (int i = 0; i < kDraws; ++i) ++counts[roller.roll() - 1];
    EXPECT_TRUE(fits(counts));
}

TEST(Dice, TheTestNoticesALoadedDie) { EXPECT_FALSE(fits({10'000, 10'000, 10'000, 10'000, 10'000, 10'700})); }

TEST(Dice, SuccessiveRollsAreIndependent) {
    for (const int offset : {0, 1}) {
        EXPECT_TRUE(independent([&](auto i) { return roll_index({}, Purpose::dice, 2 * i + offset); },
                                [&](auto i) { return roll_index({}, Purpose::dice, 2 * i + offset + 1); }));
    }
}

TEST(Dice, NeighbouringSeedsAreIndependent) {
    EXPECT_TRUE(independent([](auto i) { return roll_index({.seed = 2 * i}, Purpose::dice, 0); },
                            [](auto i) { return roll_index({.seed = 2 * i + 1}, Purpose::dice, 0); }));
    EXPECT_TRUE(independent([](auto i) { return roll_index({.seed = 1, .set = i}, Purpose::dice, 0); },
                            [](auto i) { return roll_index({.seed = 2, .set = i}, Purpose::dice, 0); }));
}

TEST(Dice, NeighbouringSetsAndPurposesAreIndependent) {
    EXPECT_TRUE(independent([](auto i) { return roll_index({.set = 2 * i}, Purpose::dice, 0); },
                            [](auto i) { return roll_index({.set = 2 * i + 1}, Purpose::dice, 0); }));
    EXPECT_TRUE(independent([](auto i) { return roll_index({.set = i}, Purpose::dice, 0); },
                            [](auto i) { return roll_index({.set = i}, Purpose::coin, 0); }));
}

TEST(RollOff, FavoursNoSeat) {
    for (const int players : {2, 3, 16}) {
        std::vector<double> starts(players);
        for (std::uint64_t set = 0; set < 50'000; ++set) ++starts[roll_off({.set = set}, players)];
        EXPECT_TRUE(fits(starts));
    }
}

TEST(RollOff, OnlyTiedLeadersRollAgain) {
    int ties = 0;
    for (std::uint64_t set = 0; set < 100; ++set) {
        std::vector<std::vector<int>> rounds;
        const int starter = roll_off({.set = set}, 5, &rounds);
        EXPECT_EQ(rounds.back()[starter], *std::max_element(rounds.back().begin(), rounds.back().end()));
        for (std::size_t i = 1; i < rounds.size(); ++i, ++ties) {
            const int best = *std::max_element(rounds[i - 1].begin(), rounds[i - 1].end());
            for (int seat = 0; seat < 5; ++seat) EXPECT_EQ(rounds[i][seat] != 0, rounds[i - 1][seat] == best);
        }
    }
    EXPECT_GT(ties, 10);
}

}  // namespace
}  // namespace dicelab
