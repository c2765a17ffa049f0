#include "analysis/gioul/exact_matchup.h"

#include <gtest/gtest.h>

#include "analysis/estimates.h"
#include "sim/gioul/matchup.h"
#include "sim/gioul/notation.h"
#include "strategies/gioul/exact/optimal.h"
#include "strategies/gioul/heuristics.h"
#include "tests/support/matchups.h"

namespace dicelab::gioul {
namespace {

void expect_the_simulator_to_agree(const Lineup& lineup) {
    SCOPED_TRACE(testing::PrintToString(lineup.strategies) + testing::PrintToString(lineup.rules));
    const Prepared game = prepared(lineup);
    const auto& matchup = dynamic_cast<const Matchup&>(*game.matchup);
    const auto by_starter = solve_matchup(matchup.rules(), matchup.start(), matchup.seats());
    const Prospects exact = (by_starter[0] + by_starter[1]) * 0.5;
    EXPECT_NEAR(exact.win + exact.loss, 1, 1e-12);

    const Schedule schedule;
    const Tally tally = tally_sets(matchup, schedule, {0, 20'000}, Isa::best());
    const Estimates simulated(tally, game.facts.scoring, schedule, 0.9999);
    const auto expect_within = [](double value, const Estimate& estimate) {
        EXPECT_GE(value, estimate.low);
        EXPECT_LE(value, estimate.high);
    };
    expect_within(exact.win, simulated.win_rate(0));
    expect_within(exact.double_win, simulated.double_win_rate(0));
    expect_within(exact.double_loss, simulated.double_win_rate(1));
    expect_within((by_starter[0].win + by_starter[1].loss) / 2, simulated.first_mover_win_rate());
    expect_within(exact.turns, simulated.mean_turns());
}

TEST(GioulExactMatchup, TheSimulatorAgreesOnOneChecker) {
    for (const char* rule : {"pass=all", "pass=doubles", "pass=none", "receiver=skips", "doubles=plain"}) {
        expect_the_simulator_to_agree({"gioul", {"optimal", "random"}, {"checkers=1", rule}});
    }
    expect_the_simulator_to_agree({"gul-bara", {"rear", "optimal"}, {"checkers=1"}});
}

TEST(GioulExactMatchup, TheSimulatorAgreesOnTwoCheckers) {
    expect_the_simulator_to_agree({"gioul", {"spread", "runner"}, {"checkers=2"}});
}

TEST(GioulExactMatchup, GivesTheChanceOfALastRoll) {
    const Rules rules{.checkers = 1};
    const auto rear = make_heuristic(Heuristic::rear);
    // Of all rolls only 2-1, 3-1, 4-1 and 3-2 leave a checker on the 6 point, and then the opponent is off.
    const Prospects exact = solve_matchup(rules, parse_position("6/1", rules), {rear.get(), rear.get()})[0];
    EXPECT_NEAR(exact.win, 28.0 / 36, 1e-15);
    EXPECT_NEAR(exact.double_loss, 8.0 / 36, 1e-15);
    EXPECT_NEAR(exact.turns, 1 + 8.0 / 36, 1e-15);
}

TEST(GioulExactMatchup, NoStrategyDoesBetterAgainstOptimalThanOptimal) {
    const Rules rules{.ladder = false, .checkers = 2};
    const auto optimal = make_optimal(std::make_shared<Solution>(rules, Goal::wins));
    const auto spread = make_heuristic(Heuristic::spread);
    const auto best = solve_matchup(rules, start_position(rules), {optimal.get(), optimal.get()});
    const auto other = solve_matchup(rules, start_position(rules), {spread.get(), optimal.get()});
    EXPECT_NEAR(best[0].win, best[1].loss, 1e-12);
    EXPECT_LT(other[0].win, best[0].win - 0.001);
    EXPECT_LT(other[1].win, best[1].win - 0.001);
}

/// Tosses its coin in one position only, and otherwise plays as `rear`.
class Fickle final : public Strategy {
  public:
    explicit Fickle(int point) : point_(point) {}

    void play(Play& play, Coin& coin) const override {
        while (!play.over()) {
            const StepList steps = play.legal().list();
            const bool tosses = play.mine()[point_] == 1 && play.mine()[9] == 1 && play.theirs()[2] == 2;
            play.make(steps[tosses ? below(coin.word(play), steps.size()) : 0]);
        }
    }

  private:
    int point_;
};

TEST(GioulExactMatchup, ProbesEveryPositionOfAStrategyThatDeclaresNothing) {
    const Rules rules{.ladder = false, .checkers = 2};
    const auto rear = make_heuristic(Heuristic::rear);
    for (const int point : {10, 11, 12}) {
        const Fickle fickle(point);
        EXPECT_THROW(solve_matchup(rules, start_position(rules), {rear.get(), &fickle}), InputError) << point;
    }
}

TEST(GioulExactMatchup, RefusesLargeGamesAndStrategiesThatTossACoin) {
    EXPECT_THROW(Solution({.checkers = 3}, Goal::wins), InputError);
    EXPECT_THROW(solve_matchup({}, start_position({}), {}), InputError);
    const Rules rules{.checkers = 2};
    const auto erratic = prepared({"gioul", {"expert:level=1,effort=0.01", "rear"}, {"checkers=2"}}).matchup;
    EXPECT_THROW(solve_matchup(rules, start_position(rules), dynamic_cast<const Matchup&>(*erratic).seats()),
                 InputError);
}

}  // namespace
}  // namespace dicelab::gioul
