// This file makes `maximize:` into a policy of the vector kernel.
#pragma once

#include <memory>

#include "sim/gioul/lane_player.h"
#include "sim/isa.h"
#include "strategies/expression.h"

namespace dicelab::gioul {

/// Returns null for `scalar`. The expression is over `features()`, and must outlive the player.
std::unique_ptr<LanePlayer> make_lane_maximize(const Expression& expression, Isa isa);

}  // namespace dicelab::gioul
