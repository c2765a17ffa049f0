// A view is an outlook that is quick to find, for a strategy that sees little of the standing.
#pragma once

#include "sim/turn/strategy.h"

namespace dicelab::turn {

/// Standings with the same view have the same distribution. Standings with the same number lead to the same choice
/// wherever no stop on offer banks less than `least`, and no choice brings the turn to `most`.
struct View {
    /// This number stands for any standing that has none of its own.
    static constexpr std::uint64_t kUnknown = ~std::uint64_t{0};

    std::uint64_t number = kUnknown;
    int least = 0;
    int most = kNoLimit;

    friend bool operator==(const View&, const View&) = default;
};

/// Divides exactly by multiplying, which is several times as fast. What is divided must be a multiple of the divisor.
class ExactDivisor {
  public:
    explicit ExactDivisor(int divisor) : reciprocal_(((std::uint64_t{1} << 32) + divisor - 1) / divisor) {}
    std::uint64_t divide(int multiple) const { return static_cast<std::uint64_t>(multiple) * reciprocal_ >> 32; }

  private:
    std::uint64_t reciprocal_;
};

/// Finds the views of one strategy. Its digits are the scores and the round, as far as the strategy sees them.
class Viewer {
  public:
    /// Every score is a multiple of `grain`. The rules must outlive the viewer.
    Viewer(const Sight& sight, const Rules& rules, int grain);

    /// Returns a bound on the numbers of the views.
    double numbers() const;

    View view_of(const Standing& standing) const;

  private:
    Sight sight_;
    const Rules& rules_;
    ExactDivisor grain_;
    std::uint64_t levels_;
    std::uint64_t rounds_;
};

}  // namespace dicelab::turn
