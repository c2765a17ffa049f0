#pragma once

#include <memory>

#include "sim/turn/strategy.h"
#include "strategies/turn/expert/knowledge.h"

namespace dicelab::turn {

/// Returns the strategy that plays by this knowledge. The position fixes its choices, so it can be solved.
std::shared_ptr<const Strategy> make_learned_play(std::shared_ptr<const Knowledge> knowledge);

/// Returns a strategy that makes a share of its choices at random, and leaves the rest to `strategy`.
std::shared_ptr<const Strategy> with_slips(std::shared_ptr<const Strategy> strategy, double share);

}  // namespace dicelab::turn
