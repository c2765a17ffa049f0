#pragma once

#include "strategies/turn/exact/solution.h"

namespace dicelab::turn {

/// Fills in the findings of a solution whose positions are a lattice.
void solve_lattice(Solution& solution);

}  // namespace dicelab::turn
