#pragma once

#include "analysis/report/measures.h"
#include "sim/gioul/matchup.h"

namespace dicelab::gioul {

/// Returns the measures of a report, for one strategy in both seats.
Measures measure_game(const Matchup& matchup, const Trial& trial);

}  // namespace dicelab::gioul
