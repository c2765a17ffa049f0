#pragma once

#include "analysis/exact.h"
#include "sim/race/matchup.h"

namespace dicelab::race {

/// Of a matchup of this family.
ExactResult solve_prepared(const Prepared& prepared, First first);

}  // namespace dicelab::race
