#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <numeric>

#include "tests/support/matchups.h"

namespace dicelab {
namespace {

Tally tally_of_values(const std::vector<std::uint32_t>& values) {
    Tally tally(2);
    for (const std::uint32_t value : values) {
        ++tally.sets;
        tally.turns.add_set(value, 2);
        tally.players[1].net_points.add_set(-Wide{value}, 2);
        tally.players[0].starts += value;
    }
    return tally;
}

Tally operator+(Tally a, const Tally& b) { return a += b; }

RC_GTEST_PROP(Tally, MergingIsAssociativeAndCommutative,
              (const std::vector<std::uint32_t>& x, const std::vector<std::uint32_t>& y,
               const std::vector<std::uint32_t>& z)) {
    const Tally a = tally_of_values(x);
    const Tally b = tally_of_values(y);
    const Tally c = tally_of_values(z);
    RC_ASSERT(static_cast<bool>((a + b) + c == a + (c + b)));
}

RC_GTEST_PROP(Tally, StaysExactFarPast32Bits, (std::uint32_t value)) {
    Tally tally = tally_of_values({value});
    for (int doubling = 0; doubling < 50; ++doubling) tally = tally + tally;
    tally += tally_of_values({1});
    RC_ASSERT(tally.sets == (std::uint64_t{1} << 50) + 1);
    RC_ASSERT(static_cast<bool>(tally.turns.squares == (Wide{value} * value << 50) + 1));
}

/// The tally worked out game by game, from nothing but its definition.
Tally slow_tally(const Matchup& matchup, const Schedule& schedule, std::uint64_t sets) {
    const int players = matchup.players();
    std::vector<std::vector<GameRecord>> by_set(sets);
    tally_sets(matchup, schedule, {0, sets}, Isa::scalar(),
               [&](const GameRecord& game) { by_set[game.index / schedule.rotations(players)].push_back(game); });
    Tally tally(players);
    for (const auto& games : by_set) {
        const auto add = [&](Moments& moments, const std::function<Wide(const GameRecord&)>& value) {
            Wide total = 0;
            for (const auto& game : games) total += value(game);
            moments.add_set(total, static_cast<Wide>(games.size()));
        };
        ++tally.sets;
        add(tally.games, [](auto&) { return 1; });
        add(tally.turns, [](auto& game) { return game.outcome.turns; });
        add(tally.first_mover_wins, [](auto& game) { return game.outcome.winner == game.starter; });
        for (int seat = 0; seat < players; ++seat) {
            PlayerTally& player = tally.players[seat];
            add(player.wins, [&](auto& game) { return game.outcome.winner == seat; });
            add(player.points, [&](auto& game) { return game.outcome.points[seat]; });
            add(player.net_points, [&](auto& game) {
                const auto& points = game.outcome.points;
                return players * points[seat] - std::accumulate(points.begin(), points.end(), 0);
            });
            if (!matchup.scoring().race)
                add(player.double_wins, [&](auto& game) { return game.outcome.points[seat] == 2; });
            for (const auto& game : games) {
                player.starts += game.starter == seat ? 1 : 0;
                player.wins_starting += game.starter == seat && game.outcome.winner == seat ? 1 : 0;
                for (std::uint32_t turn = 0; matchup.scoring().race && turn < game.outcome.turns; ++turn) {
                    player.turns += static_cast<int>(game.starter + turn) % players == seat ? 1 : 0;
                }
            }
        }
    }
    return tally;
}

TEST(Tally, EqualsItsDefinition) {
    for (const Lineup& lineup : {Lineup{"run-for-it", {"threshold:10", "random", "threshold:20"}},
                                 Lineup{"run-for-it", {"threshold:10", "threshold:15"}, {"target=2000"}},
                                 Lineup{"gioul", {"spread", "random"}}}) {
        for (const First first : {First::rotate, First::listed, First::rolled}) {
            const Schedule schedule{.first = first};
            EXPECT_TRUE(tally_of(lineup, 1100, schedule) == slow_tally(*prepared(lineup).matchup, schedule, 1100));
        }
    }
}

TEST(Tally, OfMatchesEqualsItsDefinition) {
    const Lineup lineup{"gioul", {"spread", "random"}};
    const Schedule schedule{.match_to = 5};
    Tally tally = tally_of(lineup, 100, schedule);
    EXPECT_TRUE(tally.players[0].match_wins.sum + tally.players[1].match_wins.sum == 200);
    for (auto& player : tally.players) player.match_wins = {};
    EXPECT_TRUE(tally == slow_tally(*prepared(lineup).matchup, schedule, 100));
}

}  // namespace
}  // namespace dicelab
