// Every estimate has an interval. The set is the independent unit throughout; docs/method.md gives the reasoning.
#pragma once

#include <cstdint>
#include <optional>

#include "sim/tally.h"

namespace dicelab {

/// An interval is written with eight decimals and rounded outwards, which can make it reach this much further.
inline constexpr double kRoundingOfIntervals = 2e-8;

struct Estimate {
    double value = 0;
    double low = 0;
    double high = 0;
    double error = 0;  ///< The interval rests on this standard error.

    /// Returns the distance from the value to the farther end of the interval.
    double reach() const;
};

/// Returns the z for which a normal variable lies within z standard deviations with chance `confidence`.
double normal_bound(double confidence);

/// Returns the z for several comparisons that must all hold at once (Bonferroni).
double simultaneous_bound(double confidence, std::size_t comparisons);

/// A sample holds a quantity's mean per game (or per match), and how it scatters between sets.
struct Sample {
    double sets = 0;
    double mean = 0;
    double scatter = 0;  ///< This sums the squared deviations of the sets, scaled to one game.

    /// `games` holds the number of games in each set, which makes this a ratio estimate when that varies.
    static Sample per_game(const Moments& quantity, const Moments& games, std::uint64_t sets);

    /// Makes a sample from sets that each hold `entries` games or matches.
    static Sample per_entry(const Moments& quantity, int entries, std::uint64_t sets);

    Sample scaled(double factor) const { return {sets, mean * factor, scatter * factor * factor}; }
};

/// Estimates a share of games, with Wilson's interval at the effective sample size.
Estimate rate_estimate(const Sample& sample, double confidence);

/// Estimates a mean from `least` to `most`, with Student's interval. A length has no bound, and so no `most`.
Estimate mean_estimate(const Sample& sample, double confidence, double least, std::optional<double> most);

/// These are the sums of a quantity that lies from `least` to `most` in every game, totalled within each set.
struct BoundedSums {
    Moments quantity;
    Moments games;
    double most_games = 1;  ///< A set has at most this many games.
    double least = 0;
    double most = 1;
    double units = 1;  ///< This many units in the sums of `quantity` make 1.

    BoundedSums negated() const {
        return {{-quantity.sum, quantity.squares, -quantity.by_games}, games, most_games, -most, -least, units};
    }
};

/// A bettor gives tests and intervals that hold however often they are looked at. It splits a wealth of 1 among bets
/// that each stake a fixed share on every set. Against a true claim the wealth ever reaches W with a chance of 1 / W at
/// most.
class Bettor {
  public:
    /// `gap` is the least distance between a claim and the truth that matters, as a share of the quantity's range.
    explicit Bettor(double gap);

    /// Returns the log of the wealth won against the claim that the mean is `claim` or less.
    double evidence_above(const BoundedSums& sums, double claim) const;
    double evidence_below(const BoundedSums& sums, double claim) const {
        return evidence_above(sums.negated(), -claim);
    }

    /// Returns `estimate` with an interval that holds the means which these bets do not refute.
    Estimate widen(Estimate estimate, const BoundedSums& sums, double confidence) const;

    /// Returns the confidence level at which an ordinary interval is as wide as that of the bets. It serves a quantity
    /// without bounds, on which no bet is safe.
    double stricter(double confidence) const { return 1 - (1 - confidence) / (4 * main_bets_); }

  private:
    double highest_refuted(const BoundedSums& sums, double mean, double evidence_needed) const;

    int main_bets_ = 1;
};

}  // namespace dicelab
