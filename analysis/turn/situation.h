#pragma once

#include "analysis/csv.h"
#include "sim/turn/standing.h"

namespace dicelab::turn {

/// `from`, and `turn` and `last_turn` where the scores do not say it all: as `advise` takes them. Empty for none.
Row standing_cells(const Rules& rules, int players, const Standing* standing);

}  // namespace dicelab::turn
