// The exact values of a matchup in a game with a sheet or a board are worked back from the end of the game.
#pragma once

#include "analysis/exact.h"
#include "sim/turn/matchup.h"

namespace dicelab::turn {

/// Every strategy must have a sight. Throws an InputError if the game is too large, or may never end.
ExactResult exact_result_on_sheets(const Matchup& matchup, First first, std::uint64_t most_positions);

}  // namespace dicelab::turn
