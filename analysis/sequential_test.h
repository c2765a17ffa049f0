// Wald's sequential probability ratio test, on how far the first of two players is ahead.
#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "analysis/estimates.h"

namespace dicelab {

enum class Metric : std::uint8_t { win_rate, points };
enum class Expectation : std::uint8_t { better, not_worse };
enum class Verdict : std::uint8_t { holds, fails, undecided };

inline const std::vector<std::string> kMetricNames{"win-rate", "points"};
inline const std::vector<std::string> kExpectationNames{"better", "not-worse"};

struct SequentialTest {
    Metric metric = Metric::win_rate;
    Expectation expectation = Expectation::better;
    double margin = 0.005;
    double alpha = 0.05;  ///< the most often that the expectation is accepted when the lower hypothesis is true
    double beta = 0.05;   ///< the most often that it is rejected when the upper one is

    /// The log of how much likelier the games are under the upper hypothesis than under the lower.
    double evidence(const Estimates& estimates) const;

    /// These are a little wider than Wald's approximate bounds, and in return keep each error rate by itself.
    double upper_bound() const { return -std::log(alpha); }
    double lower_bound() const { return std::log(beta); }

    Verdict verdict(const Estimates& estimates) const;

    /// `better`, `not-better`, `not-worse`, `worse` or `undecided`.
    std::string_view name(Verdict verdict) const;
};

}  // namespace dicelab
