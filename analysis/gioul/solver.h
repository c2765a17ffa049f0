#pragma once

#include "analysis/exact.h"
#include "sim/gioul/matchup.h"

namespace dicelab::gioul {

/// Of a matchup of this family.
ExactResult solve_prepared(const Prepared& prepared, First first);

}  // namespace dicelab::gioul
