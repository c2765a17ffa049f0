#include "analysis/exact.h"
#include "tests/support/chi_square.h"
#include "tests/support/matchups.h"

namespace dicelab::pig {
namespace {

double starter_wins(const std::string& strategy) {
    return solve_matchup(prepared({"pig", {strategy, strategy}}), First::listed).players[0].win_rate;
}

// Neller and Presser, The UMAP Journal 25(1), 2004.
TEST(Pig, TheStarterWinsAsPublishedWithOptimalPlay) { EXPECT_NEAR(starter_wins("optimal"), 0.5306, 5e-5); }

// This figure and the next are Neller's, from Nifty Assignments 2010.
TEST(Pig, TheStarterWinsAsPublishedHoldingAt20) { EXPECT_NEAR(starter_wins("threshold:20"), 0.5347, 5e-5); }

TEST(Pig, ATurnScoresAsPublishedHoldingAt20) {
    const auto matchup = prepared({"pig", {"threshold:20", "threshold:20"}, {"target=20"}}).matchup;
    std::vector<double> counts(7);
    tally_sets(*matchup, {.first = First::listed}, {0, 1'000'000}, Isa::best(),
               [&](const GameRecord& game) { ++counts[game.outcome.turns > 1 ? 0 : game.outcome.points[0] - 19]; });
    EXPECT_TRUE(fits(counts, {0.624541, 0.099713, 0.094991, 0.074189, 0.054196, 0.035198, 0.017173}));
}

TEST(Pig, EnginesAgree) {
    for (const Lineup& lineup : {Lineup{"pig", {"threshold:20", "random"}}, Lineup{"pig", {"optimal", "threshold:0"}},
                                 Lineup{"pig", {"optimal", "random", "optimal"}, {"target=20"}, "3,0,11"},
                                 Lineup{"pig", {"threshold:90", "stop-if:points >= 20 - lead / 4", "threshold:25"}},
                                 Lineup{"pig", {"optimal", "random"}, {"target=1"}}}) {
        for (const Isa isa : Isa::available()) {
            ASSERT_EQ(prepared(lineup).matchup->kernel(isa) == nullptr, isa.is_scalar());
            EXPECT_TRUE(tally_of(lineup, 1500, {}, isa) == tally_of(lineup, 1500, {}, Isa::scalar())) << isa.name();
        }
    }
}

}  // namespace
}  // namespace dicelab::pig
