#pragma once

#include "analysis/appraiser.h"

namespace dicelab {

/// Adds the starting scores that make the seats of `table` most even, and the gap that is then left. It adds nothing in
/// a game without scores. The appraiser's first seat must start every game.
void add_head_starts(const Appraiser& appraiser, const Lineup& table, const Trial& trial, Measures& measures);

}  // namespace dicelab
