// The result CSV has a row for each player of each matchup.
#pragma once

#include "analysis/csv.h"
#include "analysis/exact.h"
#include "analysis/plan.h"

namespace dicelab {

/// Begins a row of any CSV with `matchup`, `player`, `strategy` and `opponents`. Without a seat, the row is about
/// the whole matchup and the last three are empty.
Row player_row(std::size_t matchup, const MatchupFacts& facts, std::optional<int> seat);

/// Returns every column that a result can have, other than varied names and `turn`.
std::vector<std::string> result_columns();

void write_results(const Study& study, const RowSink& rows);

/// Writes the same columns as `write_results`, with counts and intervals empty.
void write_exact_results(const ExactResult& result, const MatchupFacts& facts, First first, const RowSink& rows);

/// Writes a sweep that was solved and not played. `results` has one result for each matchup.
void write_exact_sweep(const Study& study, std::span<const ExactResult> results, const RowSink& rows);

}  // namespace dicelab
