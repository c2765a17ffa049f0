// The parts of `solve` that are about Gioul.
#pragma once

#include "analysis/exact.h"
#include "cli/command.h"

namespace dicelab::cli {

/// A matchup of a small game. `prepared` was made from `lineup`.
ExactResult solve_gioul(const Prepared& prepared, const Lineup& lineup, First first);

/// `solve --bear-off`
int solve_bear_off(const Arguments& arguments);

}  // namespace dicelab::cli
