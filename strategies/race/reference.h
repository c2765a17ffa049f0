// The reference strategies of a race.
#pragma once

#include <memory>

#include "sim/race/strategy.h"

namespace dicelab::race {

/// Stops when the turn is worth `points` or more.
std::shared_ptr<const Strategy> make_threshold(int points, const Rules& rules);

/// Stops when a fair coin says so.
std::shared_ptr<const Strategy> make_random();

}  // namespace dicelab::race
