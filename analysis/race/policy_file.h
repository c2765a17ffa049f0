#pragma once

#include "analysis/output_file.h"
#include "strategies/race/solution.h"

namespace dicelab::race {

/// A row for every decision, with the win chance of each choice.
void write_policy(const Solution& solution, OutputFile& file);

}  // namespace dicelab::race
