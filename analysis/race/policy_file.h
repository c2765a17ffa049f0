#pragma once

#include "analysis/output_file.h"
#include "strategies/race/solution.h"

namespace dicelab::race {

/// So that `table:` can read every policy back.
inline constexpr std::size_t kMostDecisionsWritten = 2'500'000;

/// A row for every decision, with the win chance of each choice.
void write_policy(const Solution& solution, OutputFile& file);

}  // namespace dicelab::race
