// The solution of a small game serves as a strategy and as an evaluator.
#pragma once

#include "sim/gioul/strategy.h"
#include "sim/rule_values.h"
#include "strategies/evaluator.h"
#include "strategies/gioul/exact/solution.h"
#include "strategies/resources.h"

namespace dicelab::gioul {

/// Solves the game once for all who need it. `values` are the rules as the user gave them.
std::shared_ptr<const Solution> shared_solution(const Rules& rules, const RuleValues& values, Goal goal,
                                                Resources& resources);

std::shared_ptr<const Strategy> make_optimal(std::shared_ptr<const Solution> solution);
std::unique_ptr<const Evaluator> make_evaluator(std::shared_ptr<const Solution> solution);

}  // namespace dicelab::gioul
