#pragma once

#include "analysis/exact_distribution.h"
#include "sim/turn/matchup.h"

namespace dicelab::turn {

/// Returns the chain of a matchup whose strategies all have a sight.
TurnChain chain_of(const Matchup& matchup, First first);

}  // namespace dicelab::turn
