// Learning backpropagates the cross-entropy between the network's chances and the targets. Every sum is made in one
// order, so all vector targets and CPUs compute the same floats.
#pragma once

#include <span>
#include <vector>

#include "strategies/gioul/expert/learning/parameters.h"
#include "strategies/gioul/expert/learning/self_play.h"

namespace dicelab::gioul {

/// Wins decide most plays, so the 2-point results get less of the network.
inline constexpr float kDoubleResultWeight = 0.4F;

/// The first layer is cut into slices of sums. One thread gathers the gradient of a slice, which fits its cache.
inline constexpr int kSliceWidth = 64;
inline constexpr int kSlices = kSums / kSliceWidth;

/// A trace holds the values and the slopes of each layer for one example.
struct alignas(64) Trace {
    /// This is summed over the example and all after it. A row that is on for a stretch of examples then gets the
    /// difference of two such sums, and most rows are.
    std::array<float, kSums> at_sums;
    std::array<float, Parameters::kUnitSize> inputs;  ///< These and `units` end in a 1, for the bias.
    std::array<float, Parameters::kOutputSize> units;
    std::array<float, kHiddenUnits> at_units;
    std::array<float, kOutputs> at_outputs;
};

/// A lesson is what one game teaches.
struct Lesson {
    std::vector<Example> examples;
    std::vector<Trace> traces;  ///< There is one for each example, and maybe some to spare.
    double squared_error = 0;   ///< This sums the squared errors of the chance to win.
};

struct Backpropagation {
    /// Fills in the traces and the error. The values come from `estimator`, which must hold `parameters` rounded: it is
    /// faster, and the network learns to live with the rounding.
    void (*trace)(const Parameters& parameters, const Estimator& estimator, Lesson& lesson);

    /// These add a lesson's gradient for one part of the parameters.
    void (*add_slice)(const Lesson& lesson, int slice, Parameters& gradient);
    void (*add_head)(const Lesson& lesson, int head, Parameters& gradient);

    /// Multiplies each value by `factor`, and keeps it within the bounds of a weight.
    void (*shrink)(std::span<float> values, float factor);

    static Backpropagation on(Isa isa);
};

}  // namespace dicelab::gioul
