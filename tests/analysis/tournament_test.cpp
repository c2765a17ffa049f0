#include "analysis/tournament.h"

#include <gtest/gtest.h>

#include "analysis/ratings.h"

namespace dicelab {
namespace {

/// A tournament of single games with the given wins at each table.
Study tournament_of(const std::vector<std::pair<std::vector<int>, std::vector<Wide>>>& tables) {
    Study study{{.matchups = {}, .schedule = {.first = First::rolled}}};
    for (const auto& [entrants, wins] : tables) {
        Tally tally(static_cast<int>(wins.size()));
        for (std::size_t seat = 0; seat < wins.size(); ++seat) {
            tally.players[seat].wins = {wins[seat], wins[seat], wins[seat]};
            tally.games += tally.players[seat].wins;
        }
        tally.sets = static_cast<std::uint64_t>(tally.games.sum);
        study.plan.matchups.push_back({.lineup = {}, .entrants = entrants});
        study.facts.push_back({"", "", "", std::vector<std::string>(wins.size(), "x"), {}});
        study.progress.push_back({tally});
    }
    return study;
}

TEST(Seatings, AreCountedUpToRotation) {
    EXPECT_EQ(seat_tables({.entrants = 4}).size(), 6U);
    EXPECT_EQ(seat_tables({.entrants = 4, .table_size = 3}).size(), 8U);
    EXPECT_EQ(seat_tables({.entrants = 4, .table_size = 3, .first_matters = true}).size(), 24U);
    EXPECT_EQ(seat_tables({.entrants = 3, .gauntlet = true}), (std::vector<std::vector<int>>{{0, 1}, {0, 2}}));
}

TEST(Ratings, RecoverTheStrengthsBehindTheWins) {
    // Strengths of 1, 10 and 100, at tables of two and of three.
    const auto ratings = rate_entrants(
        tournament_of({{{0, 1}, {1'000'000, 10'000'000}}, {{2, 0, 1}, {100'000'000, 1'000'000, 10'000'000}}}));
    EXPECT_NEAR(ratings[0].elo.value, -400, 0.01);
    EXPECT_NEAR(ratings[1].elo.value, 0, 0.01);
    EXPECT_NEAR(ratings[2].elo.value, 400, 0.01);
    EXPECT_EQ(ratings[2].rank, 1);
}

TEST(Ratings, OfTwoHaveTheErrorOfTheLogOdds) {
    const auto ratings = rate_entrants(tournament_of({{{0, 1}, {60'000, 40'000}}}));
    EXPECT_NEAR(ratings[0].elo.error, 400 / std::log(10) * std::sqrt(1.0 / 60'000 + 1.0 / 40'000) / 2, 1e-3);
}

TEST(Ratings, StayFiniteForAPerfectScore) {
    for (const Wide games : {Wide{1}, Wide{kMostGames}}) {
        const auto ratings =
            rate_entrants(tournament_of({{{0, 1}, {games, 0}}, {{0, 2}, {games, 0}}, {{1, 2}, {games, 0}}}));
        EXPECT_GT(ratings[0].elo.value, ratings[1].elo.value);
        EXPECT_GT(ratings[1].elo.value, ratings[2].elo.value);
        EXPECT_LT(ratings[0].elo.high, 20'000);
    }
}

TEST(Cycles, AreNamedOnlyWhenSignificant) {
    const auto cycle = [](Wide wins, Wide losses) {
        return significant_cycle(
            cross_table(tournament_of({{{0, 1}, {wins, losses}}, {{1, 2}, {wins, losses}}, {{0, 2}, {losses, wins}}})),
            0.95);
    };
    EXPECT_EQ(cycle(600, 400), (std::vector{0, 1, 2}));
    EXPECT_EQ(cycle(400, 600), (std::vector{0, 2, 1}));
    EXPECT_TRUE(cycle(510, 490).empty());
}

}  // namespace
}  // namespace dicelab
