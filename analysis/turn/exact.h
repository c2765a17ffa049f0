// The exact values of a matchup in a turn game, by letting chance flow through its positions.
#pragma once

#include "analysis/exact.h"
#include "sim/turn/matchup.h"
#include "strategies/turn/exact/positions.h"

namespace dicelab::turn {

/// An InputError if a strategy has no distributions, or there are too many players.
void require_solvable(const Matchup& matchup, std::span<const std::string> labels);

/// Hears how many times a game the first seat begins a turn in a position, in several parts.
using Visitor = std::function<void(const Position&, double times)>;

/// An InputError if the game is too large, or may never end.
ExactResult exact_result(const Matchup& matchup, First first, const Visitor& visitor = {});

}  // namespace dicelab::turn
