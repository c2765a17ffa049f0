// This says how a given strategy plays a stage, for the solver and for the exact values of a matchup.
#pragma once

#include "sim/turn/matchup.h"
#include "strategies/turn/lasting/expansion.h"

namespace dicelab::turn {

/// Returns a keying that has what the strategies from `first_seat` on are known to rest on. They must have a sight.
Keying keying_for(const Matchup& matchup, int first_seat);

/// Returns the chance with which the strategy takes each cell of the stage that the expansion has gone to.
std::vector<double> chances_in_stage(Expansion& expansion, const Strategy& strategy);

}  // namespace dicelab::turn
