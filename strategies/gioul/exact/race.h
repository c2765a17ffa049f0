// This file plays a race, in which nothing can be blocked any more, for the fewest rolls by the bear-off table.
#pragma once

#include <optional>

#include "sim/gioul/play.h"

namespace dicelab::gioul {

/// Returns whether the sides can no longer block each other.
bool is_race(const Play& play);

/// Returns `play`, which must be a race, with the steps that leave the fewest mean rolls. Returns nothing unless all
/// checkers are home or it is a double that can bring them home. `climbs` says whether doubles are ladders in this
/// turn.
std::optional<Play> fastest_race(const Play& play, bool climbs);

}  // namespace dicelab::gioul
