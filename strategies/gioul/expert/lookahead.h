// This file judges endings by playing on from them: what is handed over, then each of the 21 rolls.
#pragma once

#include <cstdint>
#include "strategies/gioul/expert/planner.h"

namespace dicelab::gioul {

/// Returns the chances of the player of `ending`, a play that is over, averaged over the best play of every next roll.
Chances chances_a_roll_ahead(const Estimator& estimator, const Play& ending, std::uint32_t turn, Goal goal);

/// Returns the best of `plans`, which the network has ranked. Those near the first are judged again a roll ahead.
const PlannedPlay& best_a_roll_ahead(const Estimator& estimator, std::span<const PlannedPlay> plans, std::uint32_t turn,
                                     Goal goal);

}  // namespace dicelab::gioul
