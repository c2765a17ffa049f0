#pragma once

#include "strategies/race/solution.h"
#include "strategies/resources.h"

namespace dicelab::race {

/// Optimal play, worked out once for the strategy, the policy file and advice alike. Warns where best replies cycle.
std::shared_ptr<const Solution> shared_solution(const Rules& rules, int players, Resources& resources);

}  // namespace dicelab::race
