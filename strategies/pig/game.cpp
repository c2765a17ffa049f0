#include "strategies/pig/game.h"

#include "sim/pig/matchup.h"
#include "sim/pig/rules.h"
#include "strategies/race/definition.h"
#include "strategies/turn/definition.h"

namespace dicelab::pig {

Game game() {
    return turn::with_house_rules(Game::define<race::Definition<Matchup, make_rules>>(
        {"pig", "one die adds to the turn until you stop, or lose it all to a 1", kMostPlayers, rule_specs(),
         race::variables()}));
}

}  // namespace dicelab::pig
