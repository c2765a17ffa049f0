// Parameters are the network's weights in floating point, as training changes them.
#pragma once

#include <Eigen/Core>
#include <cstdint>

#include "strategies/gioul/expert/network.h"

namespace dicelab::gioul {

/// The first layer is cut into slices of sums. Each is trained by one thread, and fits its cache.
inline constexpr int kSliceWidth = 64;
inline constexpr int kSlices = kSums / kSliceWidth;

/// A gradient and the optimiser's averages have the same shape, so they use this type too.
struct Parameters {
    /// Matrices 0 to kSlices - 1 have a column for each input row. The last column of the other two is the bias.
    static constexpr int kHidden = kSlices;
    static constexpr int kOutput = kSlices + 1;
    static constexpr int kMatrices = kSlices + 2;

    std::array<Eigen::MatrixXf, kMatrices> matrices;

    static Parameters zero();
    static Parameters random(std::uint64_t seed);
    static Parameters from(const NetworkWeights& weights);

    /// Rounds one of the matrices into its part of `weights`.
    void round_into(NetworkWeights& weights, int matrix) const;
};

}  // namespace dicelab::gioul
