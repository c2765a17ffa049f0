// A sequential test decides how far the first of two players is ahead. It bets against each of two hypotheses.
#pragma once

#include <cmath>
#include <cstdint>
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
    double alpha = 0.05;  ///< The expectation is accepted at most this often when the lower hypothesis is true.
    double beta = 0.05;   ///< It is rejected at most this often when the upper hypothesis is true.

    Bettor bettor(const Scoring& scoring) const;

    /// Returns the log of the wealth won against the lower hypothesis, or minus that won against the upper one:
    /// whichever is nearer to its bound.
    double evidence(const Estimates& estimates) const;
    double upper_bound() const;
    double lower_bound() const;

    /// Returns the hypothesis that is nearer to the results, however weak they are.
    Verdict leaning(const Estimates& estimates) const;

    Verdict verdict(const Estimates& estimates) const;

    /// Returns `better`, `not-better`, `not-worse`, `worse` or `undecided`.
    std::string_view name(Verdict verdict) const;
};

}  // namespace dicelab
