// This file judges endings again, where the network's first opinion of them is close. A second look asks the network
// about each of the 21 next rolls. A look a roll ahead plays each of them, and takes about fifty times as long.
#pragma once

#include <cstdint>

#include "strategies/gioul/expert/planner.h"

namespace dicelab::gioul {

/// Returns the chances of a player who is to roll in this turn, averaged over the best play of every roll.
Chances chances_of_roller(const Estimator& estimator, const Rules& rules, const Side& roller, const Side& other,
                          std::uint32_t turn, const Stakes& stakes);

/// Returns the chances of the player of `ending`, a play that is over, after what it hands over and the next roll.
Chances chances_a_roll_ahead(const Estimator& estimator, const Play& ending, std::uint32_t turn, const Stakes& stakes);

/// These return the best of `plans`, which the network has ranked. Those near the first are judged again.
const PlannedPlay& best_at_second_look(const Estimator& estimator, std::span<const PlannedPlay> plans,
                                       std::uint32_t turn, const Stakes& stakes);
const PlannedPlay& best_a_roll_ahead(const Estimator& estimator, std::span<const PlannedPlay> plans, std::uint32_t turn,
                                     const Stakes& stakes);

}  // namespace dicelab::gioul
