#pragma once

#include <memory>

#include "sim/engine.h"
#include "sim/gioul/board.h"
#include "sim/gioul/lane_player.h"
#include "sim/isa.h"

namespace dicelab::gioul {

/// Returns the vector engine for a vector target `isa`, with the players of that same target.
std::unique_ptr<Engine> make_kernel(Isa isa, const Rules& rules, const Position& start,
                                    std::array<const LanePlayer*, 2> players);

}  // namespace dicelab::gioul
