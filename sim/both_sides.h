// A position is fair between two strategies only if each plays both of its sides.
#pragma once

#include "sim/matchup.h"

namespace dicelab {

/// Returns a matchup of two in which the players change sides in the second game of each set. `listed` has them in
/// their own seats, and `exchanged` has the same position with each in the other's seat. The result can only be
/// tallied.
std::shared_ptr<const Matchup> on_both_sides(std::shared_ptr<const Matchup> listed,
                                             std::shared_ptr<const Matchup> exchanged);

}  // namespace dicelab
