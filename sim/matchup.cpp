#include "sim/matchup.h"

#include "sim/game_state.h"

namespace dicelab {

std::unique_ptr<GameState> Matchup::begin_game(int /*starter*/) const { return nullptr; }

}  // namespace dicelab
