#pragma once

#include "sim/turn/strategy.h"
#include "strategies/outside/guest.h"

namespace dicelab::turn {

/// Returns a strategy that asks about each decision once, with the first of the rolls that offer its choices.
std::shared_ptr<const Strategy> make_tabled(const Guest& guest, const StrategyRequestFor<Rules>& request);

}  // namespace dicelab::turn
