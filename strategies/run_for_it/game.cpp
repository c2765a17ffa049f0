#include "strategies/run_for_it/game.h"

#include "sim/run_for_it/matchup.h"
#include "sim/run_for_it/rules.h"
#include "strategies/race/definition.h"

namespace dicelab::run_for_it {

Game game() {
    return Game::define<race::Definition<Matchup, make_rules>>(
        {"run-for-it", "six dice build a run from 1 upwards; stop and bank it, or roll on", kMostPlayers, rule_specs(),
         race::variables()});
}

}  // namespace dicelab::run_for_it
