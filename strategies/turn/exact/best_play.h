// This file gives the solver's strategies, each worked out once for all who need it.
#pragma once

#include "sim/turn/matchup.h"
#include "strategies/resources.h"
#include "strategies/turn/exact/solution.h"

namespace dicelab::turn {

std::shared_ptr<const Circuit> shared_circuit(const Rules& rules, Resources& resources);

/// Returns everybody's best play, in a solution that holds `start`. That is the solution of the whole game, if it holds
/// `start` and is within the limits.
std::shared_ptr<const Solution> shared_solution(const std::shared_ptr<const Rules>& rules, const Standing& start,
                                                Resources& resources);

/// Returns the first seat's best play against the others, who must all have a sight.
std::shared_ptr<const Solution> best_response(const Matchup& matchup, Resources& resources);

/// Returns the strategy with the best mean points a turn, whatever the scores.
std::shared_ptr<const Strategy> make_most_points(const Rules& rules, Resources& resources);

}  // namespace dicelab::turn
