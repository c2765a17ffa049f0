// Tests and intervals that hold however often they are looked at, by betting on bounded outcomes.
// docs/method.md gives the reasoning and the sources.
#pragma once

#include "analysis/intervals.h"

namespace dicelab {

/// A quantity that lies from `least` to `most` in every game, totalled within each set.
struct BoundedSums {
    Moments quantity;
    Moments games;
    double most_games = 1;  ///< in a set
    double least = 0;
    double most = 1;

    BoundedSums negated() const {
        return {{-quantity.sum, quantity.squares, -quantity.by_games}, games, most_games, -most, -least};
    }
};

/// Splits a wealth of 1 among bets that each stake a fixed share on every set. Against a true claim the wealth ever
/// reaches W with a chance of 1 / W at most.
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
