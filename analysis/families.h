#pragma once

#include "analysis/exact.h"

namespace dicelab {

using Solver = ExactResult (*)(const Prepared&, First);

/// Null for a family that has none.
Solver solver_of(std::string_view family);

}  // namespace dicelab
