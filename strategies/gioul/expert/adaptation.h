// The built-in networks know `gioul` and `gul-bara`. For any other rules, the nearer one first goes on learning.
#pragma once

#include <cstdint>
#include <memory>

#include "strategies/gioul/expert/network.h"
#include "strategies/resources.h"

namespace dicelab::gioul {

/// Returns the network of `expert` for these rules. One that has adapted is kept in the cache, and is the same on every
/// machine. It learns `effort` times as long as usual.
std::shared_ptr<const Network> expert_network(const RuleValues& values, double effort, Resources& resources);

}  // namespace dicelab::gioul
