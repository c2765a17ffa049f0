// The result CSV: a row for each player of each matchup.
#pragma once

#include "analysis/csv.h"
#include "analysis/estimates.h"
#include "analysis/plan.h"

namespace dicelab {

Estimates estimates_of(const Study& study, std::size_t matchup);

/// Begins a row of any CSV with `matchup`, `player`, `strategy` and `opponents`.
Row player_row(std::size_t matchup, const MatchupFacts& facts, int seat);

void write_results(const Study& study, OutputFile& file);

}  // namespace dicelab
