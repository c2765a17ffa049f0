#pragma once

#include <span>

#include "sim/matchup.h"
#include "sim/tally.h"

namespace dicelab {

/// Adds `size` sets of single games: entry i of each of `rotations` is one set.
void tally_batch(Isa isa, const Scoring& scoring, std::span<const Outcomes> rotations, std::size_t size, Tally& tally);

}  // namespace dicelab
