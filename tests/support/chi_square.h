#pragma once

#include <gtest/gtest.h>

#include <vector>

namespace dicelab {

/// Pearson's test at the level 1e-4. Without `chances`, all cells are equally likely.
testing::AssertionResult fits(const std::vector<double>& counts, std::vector<double> chances = {});

}  // namespace dicelab
