// The kinds of strategy in a turn game.
#pragma once

#include "sim/turn/strategy.h"
#include "strategies/game.h"

namespace dicelab::turn {

/// Those that the built-in races had in release 1.0 come first, in their order.
std::vector<HelpEntry> kind_topics();

/// Whether the engines of the built-in races, which came first, have no such strategy.
bool is_beyond_races(const Entrant& entrant);

bool is_outsider(const Entrant& entrant);

/// For games from `start`.
std::shared_ptr<const Strategy> make_strategy(const StrategyRequestFor<Rules>& request, const Standing& start);

}  // namespace dicelab::turn
