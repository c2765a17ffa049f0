#pragma once

#include <cstdint>

namespace dicelab {

/// Divides exactly by multiplying, which is several times as fast. What is divided must be a multiple of the divisor,
/// and not negative.
class ExactDivisor {
  public:
    explicit ExactDivisor(int divisor) : reciprocal_(((std::uint64_t{1} << 32) + divisor - 1) / divisor) {}
    std::uint64_t divide(int multiple) const { return static_cast<std::uint64_t>(multiple) * reciprocal_ >> 32; }

  private:
    std::uint64_t reciprocal_;
};

}  // namespace dicelab
