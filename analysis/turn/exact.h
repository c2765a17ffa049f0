// The exact values of a matchup in a turn game, by letting chance flow through its positions.
#pragma once

#include "analysis/exact.h"
#include "sim/turn/matchup.h"

namespace dicelab::turn {

/// An InputError if a strategy has no laws, or there are too many players.
void require_solvable(const Matchup& matchup, std::span<const std::string> labels);

/// An InputError if the game is too large, or may never end.
ExactResult exact_result(const Matchup& matchup, First first);

/// Of a matchup of this family.
ExactResult solve_prepared(const Prepared& prepared, First first);

}  // namespace dicelab::turn
