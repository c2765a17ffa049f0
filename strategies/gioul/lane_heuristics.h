// This file makes the reference strategies into policies of the vector kernel.
#pragma once

#include "strategies/gioul/heuristics.h"

namespace dicelab::gioul {

/// Returns null for `scalar`.
const LanePlayer* lane_heuristic(Heuristic heuristic, Isa isa);

}  // namespace dicelab::gioul
