// The cache keeps solutions that took long on the disk. docs/game-files.md says where.
#pragma once

#include "strategies/turn/exact/solution.h"

namespace dicelab::turn {

/// Fills in the findings of a solution in which everybody plays best: from the cache, or else by solving. The cache can
/// only save time: whatever goes wrong with it, the solution is worked out.
void recall_or_solve(Solution& solution);

}  // namespace dicelab::turn
