#pragma once

#include "analysis/csv.h"
#include "sim/turn/standing.h"

namespace dicelab::turn {

/// Returns the cells that give a standing as `advise` takes it: `from`, and also `turn` and `last_turn` where the
/// scores do not say it all. The cells are empty if `standing` is null.
Row standing_cells(const Rules& rules, int players, const Standing* standing);

}  // namespace dicelab::turn
