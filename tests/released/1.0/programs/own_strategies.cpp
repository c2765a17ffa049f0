// C++ strategies for both families, played, replayed and solved.
#include "analysis/estimates.h"
#include "analysis/exact.h"
#include "sim/gioul/notation.h"
#include "sim/gioul/strategy.h"
#include "sim/interrupt.h"
#include "sim/race/strategy.h"
#include "sim/runner.h"
#include "sim/text.h"
#include "strategies/race/solution.h"
#include "strategies/registry.h"

using namespace dicelab;

struct Careful : race::Strategy {
    bool stops(const race::Decision& decision) const override { return decision.points >= 10; }
    bool is_solvable() const override { return true; }
};

struct LastListed : gioul::Strategy {
    void play(gioul::Play& play, gioul::Coin& /*coin*/) const override {
        while (!play.over()) play.make(play.legal().list()[play.legal().size() - 1]);
    }
};

void show(const Lineup& lineup, Workshop& workshop) {
    const auto [matchup, facts] = prepare(lineup, workshop);
    const Schedule schedule{5, First::rotate, true, 0};
    std::vector<Progress> played;
    with_threads(3, [&, &game = matchup] { played = play_all({Job{game, schedule, {0, 500}}}, Isa::best()); });
    const Estimates estimates(played[0].tally, facts.scoring, schedule, 0.95);
    const auto [value, low, high, error] = estimates.win_rate(0);
    fmt::print("{} ({}): {:.6f} in {:.6f} to {:.6f}, error {:.6f}\n", join(facts.labels, " vs "), facts.rules, value,
               low, high, error);
    const Replay replay = matchup->replay(schedule.key(7, 0), 0, std::nullopt);
    fmt::print("  seat {} wins at {}\n", replay.outcome->winner, replay.turns.back().position);
    fmt::print("  exactly {:.9f}\n", solve_matchup({matchup, facts}, First::rotate).players[0].win_rate);
}

int main() {
    Workshop workshop;
    workshop.add<race::Strategy>("careful", std::make_shared<Careful>());
    workshop.add<gioul::Strategy>("last", std::make_shared<LastListed>());
    show({"run-for-it", {"careful", "threshold:15"}}, workshop);
    show({"pig", {"careful", "optimal"}, {"target=30"}, "3,9"}, workshop);
    show({"gioul", {"last", "spread"}, {"checkers=1"}}, workshop);

    const auto race = prepare({"run-for-it", {"random", "random"}}, workshop).matchup;
    const race::Rules& rules = dynamic_cast<const race::Matchup&>(*race).rules();
    const auto solution = race::Solution::optimal(rules, 2);
    const race::Prospects prospects = solution.prospects(solution.table().position(rules, race::Scores{35, 60}))[2];
    fmt::print("stop {:.9f}, roll {:.9f}\n", prospects.stop, prospects.roll);
    fmt::print("{}\n", gioul::to_text(gioul::parse_position("24:2 3/2", gioul::Rules{})));

    interrupt_requested = true;
    try {
        play_all({Job{race, {}, {0, 1'000'000}}}, Isa::scalar());
    } catch (const Interrupted& error) {
        fmt::print("{}\n", error.what());
    }
}
