// Exact best play, for one or two checkers a side.
#pragma once

#include <memory>

#include "sim/gioul/strategy.h"
#include "strategies/gioul/goal.h"

namespace dicelab::gioul {

/// Solves the game, against an opponent with the same goal. An InputError if it is too large.
std::shared_ptr<const Strategy> make_optimal(const Rules& rules, Goal goal);

}  // namespace dicelab::gioul
