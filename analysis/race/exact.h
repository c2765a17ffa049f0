#pragma once

#include "analysis/exact.h"
#include "sim/race/matchup.h"

namespace dicelab::race {

/// An InputError that names any strategy whose choices the position does not fix.
void require_solvable(const Matchup& matchup, std::span<const std::string> labels);

/// `start` and `strategies` are by seat.
ExactResult exact_result(const Rules& rules, const Scores& start, const Matchup::Strategies& strategies, First first);

}  // namespace dicelab::race
