#pragma once

#include <memory>

#include "strategies/columns.h"
#include "strategies/gioul/features.h"

namespace dicelab::gioul {

/// Returns the highest value of each feature. No feature is below 0.
FeatureValues highest_features();

/// Returns this thread's columns for a calculation over the features. They outlast the call, with what they have learnt
/// of slow functions, until the thread has turned to two other calculations.
Calculation::Columns& feature_columns(const std::shared_ptr<const Calculation>& calculation, std::size_t height);

}  // namespace dicelab::gioul
