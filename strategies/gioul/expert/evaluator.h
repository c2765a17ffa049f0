#pragma once

#include "sim/isa.h"
#include "strategies/evaluator.h"
#include "strategies/gioul/expert/network.h"

namespace dicelab::gioul {

/// Returns the evaluator that gives a network's opinion, and plays games out with it. It ranks plays by `goal`.
std::unique_ptr<const Evaluator> make_evaluator(std::shared_ptr<const Network> network, const Rules& rules, Goal goal,
                                                Isa isa);

}  // namespace dicelab::gioul
