#pragma once

#include "strategies/turn/exact/solution.h"

namespace dicelab::turn {

/// Fills in a solution's findings, on all the threads that the caller has. They are the same for any number of threads.
void solve(Solution& solution);

}  // namespace dicelab::turn
