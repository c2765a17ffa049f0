#pragma once

#include "sim/gioul/turn.h"
#include "sim/matchup.h"

namespace dicelab::gioul {

/// Returns a replay that has no turn yet.
Replay begin_replay(const Rules& rules, const Position& start);

/// Adds a turn that left `position`, and the outcome if it was the last.
void add_turn(Replay& replay, const Rules& rules, int roller, Roll roll, const Turn& turn, const Position& position);

}  // namespace dicelab::gioul
