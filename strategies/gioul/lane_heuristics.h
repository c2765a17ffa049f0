// The reference strategies as policies of the vector kernel.
#pragma once

#include "strategies/gioul/heuristics.h"

namespace dicelab::gioul {

/// Null for `scalar`.
const LanePlayer* lane_heuristic(Heuristic heuristic, Isa isa);

}  // namespace dicelab::gioul
