// All networks learn by Adam (Kingma and Ba, 2015). Every CPU computes the same floats.
#pragma once

#include <boost/align/aligned_allocator.hpp>
#include <span>
#include <vector>

#include "sim/isa.h"

namespace dicelab {

using Floats = std::vector<float, boost::alignment::aligned_allocator<float, 64>>;

struct AdamStep {
    static constexpr float kSquareDecay = 0.999F;
    static constexpr int kLanes = 8;  ///< The number of parameters is a multiple of this.

    float rate;
    float unbiasing;  ///< The running mean of the squares is too small by this factor.
    Isa isa;

    /// Moves the parameters, and sets the gradient to 0.
    void take(std::span<float> parameters, std::span<float> gradient, std::span<float> mean,
              std::span<float> mean_square) const;
};

}  // namespace dicelab
