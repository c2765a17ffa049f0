// The result CSV: a row for each player of each matchup.
#pragma once

#include "analysis/csv.h"
#include "analysis/exact.h"
#include "analysis/plan.h"

namespace dicelab {

/// Begins a row of any CSV with `matchup`, `player`, `strategy` and `opponents`. Without a seat, the row is about
/// the whole matchup and the last three are empty.
Row player_row(std::size_t matchup, const MatchupFacts& facts, std::optional<int> seat);

/// Every column that a result can have, other than varied names and `turn`.
std::vector<std::string> result_columns();

void write_results(const Study& study, const RowSink& rows);

/// The same columns, with counts and intervals empty.
void write_exact_results(const ExactResult& result, const MatchupFacts& facts, First first, const RowSink& rows);

/// Of a sweep in which nothing was played; `results` are by matchup.
void write_exact_sweep(const Study& study, std::span<const ExactResult> results, const RowSink& rows);

}  // namespace dicelab
