#pragma once

#include <memory>

#include "sim/race/strategy.h"

namespace dicelab::race {

/// Positions times the choices in each.
inline constexpr double kMostTabulated = 4'000'000;

/// The same strategy with its choices worked out once, so that it runs on the vector kernel; or `strategy` itself if
/// the table would be too large. `by_level`: it chooses alike for all scores of one level.
std::shared_ptr<const Strategy> tabulate(std::shared_ptr<const Strategy> strategy, const Rules& rules,
                                         StopTable::Sees sees, int players, bool by_level);

}  // namespace dicelab::race
