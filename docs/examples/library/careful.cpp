#include "sim/race/strategy.h"
#include "sim/runner.h"
#include "strategies/registry.h"

struct Careful : dicelab::race::Strategy {
    bool stops(const dicelab::race::Decision& decision) const override { return decision.points >= 10; }
};

int main() {
    dicelab::Resources resources;
    resources.add<dicelab::race::Strategy>("careful", std::make_shared<Careful>());
    const auto matchup = dicelab::prepare({"run-for-it", {"careful", "threshold:15"}}, resources).matchup;
    const auto tally = dicelab::play_all({{matchup, {.seed = 1}, {0, 5000}}}, dicelab::Isa::best())[0].tally;
    fmt::print("careful won {} of {} games\n", tally.players[0].wins.sum, tally.games.sum);
}
