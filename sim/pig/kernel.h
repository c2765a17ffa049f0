#pragma once

#include <memory>

#include "sim/engine.h"
#include "sim/isa.h"
#include "sim/race/strategy.h"

namespace dicelab::pig {

/// The vector engine for a vector target `isa`. `start` and `policies` are by seat.
std::unique_ptr<Engine> make_kernel(Isa isa, const race::Rules& rules, const race::Scores& start,
                                    std::span<const race::LanePolicy> policies);

}  // namespace dicelab::pig
