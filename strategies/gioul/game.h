#pragma once

#include "sim/gioul/board.h"
#include "sim/gioul/rules.h"
#include "strategies/game.h"

namespace dicelab::gioul {

Game game();
Game gul_bara();

/// For play that begins at `position` with no turn given: warns if the turn would make a difference.
void warn_of_unknown_turn(const Rules& rules, const Position& position, Warnings& warnings);

/// Whether `game` is one of the two above.
bool is_form_of_gioul(const Game& game);

}  // namespace dicelab::gioul
