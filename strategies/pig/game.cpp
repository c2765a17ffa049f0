#include "strategies/pig/game.h"

#include "strategies/turn/definition.h"

namespace dicelab::pig {

Game game() {
    return turn::built_in_race("pig", "one die adds to the turn until you stop, or lose it all to a 1",
                               {{"target", "100", "points needed to win", {}, 1, 1000}});
}

}  // namespace dicelab::pig
