#pragma once

#include <memory>

#include "sim/engine.h"
#include "sim/isa.h"
#include "sim/run_for_it/stop_table.h"

namespace dicelab::run_for_it {

/// Returns the vector engine for a vector target `isa`. `start` and `policies` are by seat.
std::unique_ptr<Engine> make_kernel(Isa isa, const Rules& rules, const Scores& start,
                                    std::span<const LanePolicy> policies);

}  // namespace dicelab::run_for_it
