#pragma once

#include "sim/game_state.h"
#include "sim/race/matchup.h"

namespace dicelab::race {

struct TurnSoFar {
    std::uint32_t number = 0;  ///< in the game, from 0
    int rolls = 0;
    int units = 0;
};

/// What the turn holds after its next roll in the game of that key; 0 for a bust. `dice` is the key's stream.
using NextRoll = std::function<int(const GameKey&, Stream& dice, const TurnSoFar&)>;

/// Steps any race. Its rolls are told apart by what the turn then holds, and not by their faces.
std::unique_ptr<GameState> begin_game(const Matchup& matchup, int starter, NextRoll next_roll);

}  // namespace dicelab::race
