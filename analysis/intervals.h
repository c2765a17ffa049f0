// Estimates and their intervals. The set is the independent unit throughout; docs/method.md gives the reasoning.
#pragma once

#include <cstdint>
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

/// A quantity that lies from `least` to `most` in every game, totalled within each set.
struct BoundedSums {
    Moments quantity;
    Moments games;
    double most_games = 1;  ///< in a set
    double least = 0;
    double most = 1;
    double units = 1;  ///< so many in the sums of `quantity` make 1

    BoundedSums negated() const {
        return {{-quantity.sum, quantity.squares, -quantity.by_games}, games, most_games, -most, -least, units};
    }
};

/// Tests and intervals that hold however often they are looked at. It splits a wealth of 1 among bets that each stake a
/// fixed share on every set. Against a true claim the wealth ever reaches W with a chance of 1 / W at most.
class Bettor {
  public:
    /// `gap` is the least distance between a claim and the truth that matters, as a share of the quantity's range.
    explicit Bettor(double gap);

    /// The log of the wealth won against the claim that the mean is `claim` or less.
    double evidence_above(const BoundedSums& sums, double claim) const;
    double evidence_below(const BoundedSums& sums, double claim) const {
        return evidence_above(sums.negated(), -claim);
    }

    /// `estimate`, with the means that these bets do not refute as its interval.
    Estimate widen(Estimate estimate, const BoundedSums& sums, double confidence) const;

    /// For a quantity without bounds, on which no bet is safe: the level at which an ordinary interval is as wide.
    double stricter(double confidence) const { return 1 - (1 - confidence) / (4 * main_bets_); }

  private:
    double highest_refuted(const BoundedSums& sums, double mean, double evidence_needed) const;

    int main_bets_ = 1;
};

}  // namespace dicelab
