#pragma once

#include "analysis/csv.h"
#include "strategies/race/solution.h"

namespace dicelab::race {

/// So that `table:` can read every policy back.
inline constexpr std::size_t kMostDecisionsWritten = 2'500'000;

/// An InputError if it has no decision, or too many.
void require_writable_policy(const Solution& solution);

/// A row for every decision, with the win chance of each choice.
void write_policy(const Solution& solution, const RowSink& rows);

}  // namespace dicelab::race
