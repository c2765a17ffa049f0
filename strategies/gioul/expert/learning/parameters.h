// Parameters are the network's weights in floating point, as learning changes them.
#pragma once

#include <cstdint>
#include <span>

#include "strategies/adam.h"
#include "strategies/gioul/expert/network.h"

namespace dicelab::gioul {

/// A gradient and the optimiser's averages have the same shape, so they use this type too.
///
/// The rows of the first layer come first, and then the heads. In a head, each hidden unit and then each output has a
/// weight for each of its inputs and then its bias, filled up to whole vectors.
struct Parameters {
    static constexpr std::size_t kUnitSize = kHiddenInputs + AdamStep::kLanes;
    static constexpr std::size_t kOutputSize = kHiddenUnits + AdamStep::kLanes;
    static constexpr std::size_t kHeadSize = kHiddenUnits * kUnitSize + kOutputs * kOutputSize;

    static constexpr std::size_t place_of_row(int row) { return std::size_t{kSums} * row; }
    static constexpr std::size_t place_of_unit(int head, int unit) {
        return place_of_row(kInputRows) + head * kHeadSize + unit * kUnitSize;
    }
    static constexpr std::size_t place_of_output(int head, int output) {
        return place_of_unit(head, kHiddenUnits) + output * kOutputSize;
    }

    Floats values = Floats(place_of_unit(kHeads, 0));

    static Parameters random(std::uint64_t seed);
    static Parameters from(const NetworkWeights& weights);

    /// These round a part of the parameters into the same part of `weights`.
    void round_row(int row, NetworkWeights& weights) const;
    void round_head(int head, NetworkWeights& weights) const;

    void round_all(NetworkWeights& weights) const;
};

}  // namespace dicelab::gioul
