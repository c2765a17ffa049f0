#pragma once

#include "strategies/game.h"

namespace dicelab::pig {

Game game();

}  // namespace dicelab::pig
