// This is the hot loop of learning: an example's gradient goes to each row that was on.
#pragma once

#include <span>

#include "analysis/gioul/training/self_play.h"

namespace dicelab::gioul {

/// Adds the gradients to `slice`. `sums` has kSums values for each example, of which the first kSliceWidth are added;
/// `slice` has kSliceWidth values for each input row. It only adds, in the same order on every target.
void scatter_to_rows(Isa isa, std::span<const Example> examples, const float* sums, float* slice);

}  // namespace dicelab::gioul
