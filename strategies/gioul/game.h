#pragma once

#include "sim/gioul/board.h"
#include "sim/gioul/rules.h"
#include "strategies/game.h"

namespace dicelab::gioul {

Game game();
Game gul_bara();

/// Whether `game` is one of the two above.
bool is_form_of_gioul(const Game& game);

}  // namespace dicelab::gioul
