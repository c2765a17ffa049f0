#pragma once

#include "analysis/family.h"
#include "sim/turn/matchup.h"

namespace dicelab::turn {

/// Only the first seat is taken to be new. The others have worked out their turns before.
Workload workload_of(const Matchup& matchup);

}  // namespace dicelab::turn
