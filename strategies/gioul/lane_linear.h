// This file makes `linear:` into a policy of the vector kernel.
#pragma once

#include <memory>

#include "sim/gioul/lane_player.h"
#include "sim/isa.h"
#include "strategies/gioul/features.h"

namespace dicelab::gioul {

/// What the kernel adds up for one step is below 2,000 times this, and so fits a lane.
inline constexpr int kLargestWeight = 1'000'000;

/// Returns null for `scalar`.
std::unique_ptr<LanePlayer> make_lane_linear(const FeatureValues& weights, Isa isa);

}  // namespace dicelab::gioul
