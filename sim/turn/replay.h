#pragma once

#include "sim/matchup.h"
#include "sim/turn/walk.h"

namespace dicelab::turn {

/// Returns a replay that has no turn yet.
Replay begin_replay(const Rules& rules, const Standing& start);

/// Adds the turn of these steps, and moves `standing` on. Returns false, and leaves it, if they stop short of the
/// turn's end.
bool add_turn(Replay& replay, const Rules& rules, Standing& standing, std::span<const Step> steps);

}  // namespace dicelab::turn
