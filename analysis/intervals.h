// Estimates and their intervals. The set is the independent unit throughout; docs/method.md gives the reasoning.
#pragma once

#include <optional>

#include "sim/tally.h"

namespace dicelab {

struct Estimate {
    double value = 0;
    double low = 0;
    double high = 0;
    double error = 0;  ///< the standard error on which the interval rests

    /// The distance to the farther end.
    double reach() const;
};

/// The z for which a normal variable lies within z standard deviations with chance `confidence`.
double normal_bound(double confidence);

/// The same for several comparisons that must all hold at once (Bonferroni).
double simultaneous_bound(double confidence, std::size_t comparisons);

/// A quantity's mean per game (or per match), and how it scatters between sets.
struct Sample {
    double sets = 0;
    double mean = 0;
    double scatter = 0;  ///< the sum of squared deviations of the sets, scaled to one game

    /// `games` holds the number of games in each set, which makes this a ratio estimate when that varies.
    static Sample per_game(const Moments& quantity, const Moments& games, std::uint64_t sets);

    /// For sets that each hold `entries` games or matches.
    static Sample per_entry(const Moments& quantity, int entries, std::uint64_t sets);

    Sample scaled(double factor) const { return {sets, mean * factor, scatter * factor * factor}; }
};

/// For a share of games: Wilson's interval at the effective sample size.
Estimate rate_estimate(const Sample& sample, double confidence);

/// For a mean that lies from `least` to `most`: Student's interval. `most` is none for a length, which has no bound.
Estimate mean_estimate(const Sample& sample, double confidence, double least, std::optional<double> most);

}  // namespace dicelab
