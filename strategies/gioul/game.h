#pragma once

#include "sim/gioul/board.h"
#include "sim/gioul/rules.h"
#include "strategies/game.h"

namespace dicelab::gioul {

Game game();
Game gul_bara();

}  // namespace dicelab::gioul
