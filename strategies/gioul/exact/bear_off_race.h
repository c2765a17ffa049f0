// When both sides are home and neither can be blocked, each bears off by itself. The chance of winning then follows
// from how many rolls each needs, if both play by the bear-off table.
#pragma once

#include <optional>

#include "sim/gioul/play.h"

namespace dicelab::gioul {

/// Returns the chance of the player of `play`, who finishes it by the table. Returns nothing unless it is such a race,
/// in which doubles are played alike from this turn on.
std::optional<double> chance_in_bear_off(const Play& play, std::uint32_t turn);

}  // namespace dicelab::gioul
