// This file lists the kinds of strategy in a turn game.
#pragma once

#include "sim/turn/strategy.h"
#include "strategies/game.h"
#include "strategies/turn/variant.h"

namespace dicelab::turn {

std::vector<HelpEntry> kind_topics();

bool is_outsider(const Entrant& entrant);

/// Makes a strategy for games from `start`.
std::shared_ptr<const Strategy> make_strategy(const StrategyRequestFor<Rules>& request, const Variant& variant);

}  // namespace dicelab::turn
