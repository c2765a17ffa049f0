// `linear:FILE` and `tuned` take the step with the highest weighted sum of features.
#pragma once

#include <memory>

#include "sim/gioul/strategy.h"
#include "strategies/gioul/features.h"
#include "strategies/resources.h"

namespace dicelab::gioul {

inline constexpr std::size_t kLargestWeightsFile = std::size_t{1} << 20;

struct Weight {
    Feature feature;
    double value;
};

/// A feature that is not listed has no weight.
using Weights = std::vector<Weight>;

/// `bytes` are those of the file `name`, with the columns `feature` and `weight`.
Weights read_weights(const std::string& name, std::string bytes);

/// Returns the weights for gioul with its default rules.
Weights tuned_weights();

/// Choices are made in integers, with six digits of the largest weight. It warns of a weight too small for that.
std::shared_ptr<const Strategy> make_linear(const Weights& weights, Resources& resources);

}  // namespace dicelab::gioul
