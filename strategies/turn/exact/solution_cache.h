#pragma once

#include "strategies/turn/exact/solution.h"

namespace dicelab::turn {

/// Fills in the findings of a solution in which everybody plays best: from the cache, or else by solving.
void recall_or_solve(Solution& solution);

}  // namespace dicelab::turn
