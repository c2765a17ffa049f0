// This file decides when policy iteration is done with a group of positions that lead to each other.
#pragma once

#include <limits>

#include "sim/turn/rules.h"

namespace dicelab::turn {

/// Watches how much each pass changes the values. With three players or more, best replies can go round in a circle.
/// The solver then damps its steps, and in the end keeps the pass that came nearest to agreeing with itself.
class Settling {
  public:
    /// A pass that changes no value by more than this agrees with itself.
    static constexpr double kSettled = 2e-12;
    /// Nearly every group settles within this many passes, so only later ones are watched for a circle.
    static constexpr int kUnwatchedPasses = 6;

    /// Takes the change of a pass, and returns whether that pass is the best so far and should be kept.
    bool is_best(double change) {
        ++passes_;
        if (change > kSettled && passes_ <= kUnwatchedPasses) return false;
        const bool is_better = change < 0.99 * least_change_ || change <= kSettled;
        passes_since_best_ = is_better ? 0 : passes_since_best_ + 1;
        if (is_better) least_change_ = change;
        return is_better;
    }

    bool is_done() const {
        constexpr int kPatience = 8;
        constexpr int kMostPasses = 300;
        return least_change_ <= kSettled || passes_since_best_ == kPatience || passes_ > kMostPasses;
    }

    /// Returns whether the next pass should start from half-way between the old and the new values.
    bool should_damp() const { return passes_since_best_ > 0; }

    /// Returns the change of the best pass, or 0 if that is too small to speak of.
    double disagreement() const { return least_change_ < 1e-9 || passes_ == 0 ? 0 : least_change_; }

  private:
    int passes_ = 0;
    int passes_since_best_ = 0;
    double least_change_ = std::numeric_limits<double>::infinity();
};

/// Best play may give up kLeastAdvantage at each choice, so its error is bounded only in a game of bounded length.
inline constexpr double kMostSolvedTurns = 1e8;

/// Throws an InputError if the game has choices and can take more turns than that on average.
void require_telling_choices(const Rules& rules, double turns);

}  // namespace dicelab::turn
