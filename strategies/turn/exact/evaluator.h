#pragma once

#include "sim/turn/state.h"
#include "strategies/evaluator.h"
#include "strategies/turn/exact/solution.h"

namespace dicelab::turn {

/// Returns the evaluator that reads its values from a solution.
std::unique_ptr<const Evaluator> make_evaluator(std::shared_ptr<const Solution> solution);

/// Says how lucky the next roll is, in a turn that has these values.
Luck luck_of_roll(const TurnValues& values, const State& state, std::size_t roll);

}  // namespace dicelab::turn
