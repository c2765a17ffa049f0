#pragma once

#include "strategies/turn/exact/solution.h"

namespace dicelab::turn {

/// Fills in its findings, on all the threads that the caller has. They are the same for any number of those.
void solve(Solution& solution);

}  // namespace dicelab::turn
