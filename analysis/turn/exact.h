// The exact values of a matchup in a turn game are found by letting chance flow through its positions.
#pragma once

#include "analysis/exact.h"
#include "sim/turn/matchup.h"
#include "strategies/turn/exact/positions.h"

namespace dicelab::turn {

/// Throws an InputError if a strategy has no distributions, or there are too many players.
void require_solvable(const Matchup& matchup, std::span<const std::string> labels);

/// A visitor is told how many times a game the first seat begins a turn in a position. The count may come in parts.
using Visitor = std::function<void(const Position&, double times)>;

/// Throws an InputError if the game is too large, or may never end.
ExactResult exact_result(const Matchup& matchup, First first, const Visitor& visitor = {});

}  // namespace dicelab::turn
