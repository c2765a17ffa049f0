#pragma once

#include "analysis/report/measures.h"
#include "sim/turn/matchup.h"

namespace dicelab::turn {

/// Returns the measures of a report, for a table at which everybody plays one strategy.
Measures measure_game(const Matchup& matchup, const Trial& trial);

}  // namespace dicelab::turn
