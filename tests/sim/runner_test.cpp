#include <gtest/gtest.h>

#include <latch>

#include <tbb/parallel_for.h>

#include "base/parallel.h"
#include "tests/support/matchups.h"

namespace dicelab {
namespace {

std::vector<Job> mixed_jobs() {
    const auto race = prepared({"run-for-it", {"threshold:10", "random", "threshold:15"}}).matchup;
    const auto board = prepared({"gioul", {"spread", "random"}}).matchup;
    const auto has_won_enough = [](const Tally& tally) { return tally.players[0].wins.sum >= 9000; };
    return {{race, {}, {0, 30'001}, {}, {.distribution = true}},
            {race, {}, {0, kMostGames}, has_won_enough, {.looks = true}},
            {board, {.match_to = 3}, {5, 300}},
            {board, {}, {0, 1}}};
}

TEST(Runner, GivesTheSameOnAnyNumberOfThreads) {
    std::vector<Progress> expected;
    with_threads(1, [&] { expected = play_all(mixed_jobs(), Isa::scalar()); });
    EXPECT_TRUE(expected[1].stopped_early);
    for (const int threads : {1, 2, 7, 64}) {
        with_threads(threads, [&] { EXPECT_TRUE(play_all(mixed_jobs(), Isa::best()) == expected) << threads; });
    }
}

TEST(Runner, GoesOnFromWhereAShorterRunEnded) {
    std::vector<Job> shorter = mixed_jobs();
    for (Job& job : shorter) job.sets.end = job.sets.begin + std::min<std::uint64_t>(job.sets.size(), 101);
    std::vector<Progress> progress = play_all(shorter, Isa::best());
    Ledger ledger(mixed_jobs(), progress, Isa::best());
    play_all(ledger);
    EXPECT_TRUE(progress == play_all(mixed_jobs(), Isa::best()));
}

TEST(Runner, ReportsGamesInTheOrderOfTheirIndex) {
    std::vector<Progress> progress{{Tally(2)}};
    std::uint64_t next = 0;
    const Job job{prepared({"run-for-it", {"random", "random"}}).matchup, {}, {0, 9000}, {}, {.games = true}};
    Ledger ledger({job}, progress, Isa::best(), [&](const Block& /*block*/, const BlockResult& result) {
        for (const GameRecord& game : result.games) ASSERT_EQ(game.index, next++);
    });
    with_threads(7, [&] { play_all(ledger); });
    EXPECT_EQ(next, 18'000U);
}

TEST(Runner, RefusesJobsThatDoNotFit) {
    const auto six = prepared({"run-for-it", std::vector<std::string>(6, "random")}).matchup;
    const auto board = prepared({"gioul", {"rear", "rear"}}).matchup;
    EXPECT_THROW(play_all({{six, {.match_to = 3}, {0, 10}}}, Isa::best()), InputError);
    EXPECT_THROW(tally_sets(*six, {.match_to = 3}, {0, 10}, Isa::best()), InputError);
    EXPECT_THROW(play_all({{board, {.match_to = 100'000}, {0, 10}}}, Isa::best()), InputError);
    EXPECT_THROW(play_all({{nullptr, {}, {0, 10}}}, Isa::best()), InputError);
    std::vector<Progress> of_two{{Tally(2)}};
    EXPECT_THROW(Ledger({{six, {}, {0, 10}}}, of_two, Isa::best()), InputError);
    EXPECT_THROW(Ledger({{board, {}, {0, 10}}}, {}, Isa::best()), InputError);
}

// This program leaves SIGPIPE at its default, as a user's would.
TEST(Runner, OutlivesABotThatClosesItsInput) {
    const Lineup lineup{"pig", {"bot:sh -c 'read line; exec <&-; echo 1; sleep 5'", "random"}};
    EXPECT_THROW(tally_of(lineup, 100), RunError);
}

TEST(Runner, ReallyRunsMoreThreadsThanCores) {
    std::latch everyone(7);
    std::atomic<int> met = 0;
    with_threads(7, [&] {
        Fork fork;
        tbb::parallel_for(
            tbb::blocked_range(0, 7),
            [&](const tbb::blocked_range<int>& /*one*/) {
                const Fork::Task task(fork);
                everyone.arrive_and_wait();
                ++met;
            },
            tbb::simple_partitioner());
    });
    EXPECT_EQ(met, 7);
}

}  // namespace
}  // namespace dicelab
