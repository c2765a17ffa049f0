#include "strategies/run_for_it/game.h"

#include "sim/run_for_it/matchup.h"
#include "sim/run_for_it/rules.h"
#include "strategies/race/definition.h"
#include "strategies/turn/definition.h"

namespace dicelab::run_for_it {

Game game() {
    const Game released = Game::define<race::Definition<Matchup, make_rules>>(
        {"run-for-it", "six dice build a run from 1 upwards; stop and bank it, or roll on", kMostPlayers, rule_specs(),
         race::variables()});
    return turn::with_house_rules(
        released, {{"dice", "6", "how many dice open a turn", {}, 1, 20},
                   {"sides", "6", "of each die; a run is full at the smaller of dice and sides", {}, 1, 20},
                   {"points-a-die", "5", "what each die of the run is worth", {}, 1, 10'000},
                   {"bonus", "0", "added to a full run", {}, 0, 100'000}});
}

}  // namespace dicelab::run_for_it
