#pragma once

#include "strategies/evaluator.h"
#include "strategies/turn/exact/solution.h"

namespace dicelab::turn {

/// Returns the evaluator that reads its values from a solution.
std::unique_ptr<const Evaluator> make_evaluator(std::shared_ptr<const Solution> solution);

}  // namespace dicelab::turn
