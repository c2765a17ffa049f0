#include "sim/turn/score_walk.h"

#include <gtest/gtest.h>

#include "base/text.h"
#include "sim/turn/matchup.h"
#include "tests/support/matchups.h"

namespace dicelab::turn {
namespace {

std::vector<std::pair<TurnResult, double>> shares_of(const Distribution& distribution) {
    std::vector<std::pair<TurnResult, double>> shares;
    for (const Share& share : distribution.shares) shares.emplace_back(share.result, share.chance);
    return shares;
}

void expect_walks_agree(const Lineup& lineup, int step) {
    SCOPED_TRACE(lineup.game + " " + join(lineup.strategies, " ") + " " + join(lineup.rules, " "));
    const auto matchup = std::dynamic_pointer_cast<const Matchup>(prepared(lineup).matchup);
    const Rules& rules = matchup->rules();
    for (int seat = 0; seat < 2; ++seat) {
        const Strategy& strategy = matchup->player(seat).strategy();
        const ScoreRange scores{step, step, (rules.target - 1) / step};
        const std::vector<Distribution> all = tabulate_scores(strategy, rules, 2, scores).value();
        Standing standing(2);
        for (int i = 0; i < scores.count; ++i) {
            standing.scores[0] = scores.first + i * step;
            ASSERT_EQ(shares_of(all[i]), shares_of(tabulate(strategy, rules, standing))) << standing.score();
        }
    }
}

TEST(ScoreWalk, GivesTheVeryChancesOfAWalkOnEachScore) {
    for (const char* rule : {"ending=at-once", "ending=last-turn", "overshoot=bust", "least-bank=400"}) {
        expect_walks_agree({"farkle", {"stop-if:points >= 500 and dice <= 2", "random"}, {"target=1550", rule}}, 50);
        expect_walks_agree({"farkle", {"maximize:points + 90 * dice", "threshold:300"}, {"target=700", rule}}, 10);
    }
    expect_walks_agree({"two-dice-pig", {"threshold:25", "random"}, {"target=60"}}, 1);
    expect_walks_agree({"farkle", {"threshold:300", "random"}, {"target=1530"}}, 50);
    // Parts of this turn are too rare to count.
    expect_walks_agree({"pig", {"threshold:2000", "threshold:20"}, {"target=1000"}}, 50);
}

TEST(ScoreWalk, LeavesLoopsAndMistakesToTheWalkOnOneScore) {
    for (const Lineup& lineup : {Lineup{"run-for-it", {"threshold:10"}, {"retry=always"}},
                                 Lineup{"pig", {"threshold:20", "stop-if:1 / (points - 8) > 0"}, {"target=2"}}}) {
        const auto matchup = std::dynamic_pointer_cast<const Matchup>(prepared(lineup).matchup);
        Rules rules = matchup->rules();
        rules.target = 100;
        EXPECT_FALSE(tabulate_scores(matchup->all_players().back()->strategy(), rules, matchup->players(), {5, 5, 10}));
    }
}

}  // namespace
}  // namespace dicelab::turn
