#pragma once

#include "strategies/game.h"

namespace dicelab::run_for_it {

Game game();

}  // namespace dicelab::run_for_it
