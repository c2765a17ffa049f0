// This is best play for one or two checkers a side, against an opponent with the same goal.
#pragma once

#include <bitset>
#include <limits>

#include "strategies/gioul/exact/small_game.h"
#include "strategies/goal.h"

namespace dicelab::gioul {

/// This is what a position is worth to one player. Unary minus gives it from the other's side.
struct Equity {
    double worth = 0;  ///< This is what the goal counts: wins minus losses, or net points.
    double lead = 0;   ///< This is the chance of a win minus that of a loss.
    double double_win = 0;
    double double_loss = 0;

    Equity operator-() const { return {-worth, -lead, double_loss, double_win}; }
    Equity operator+(const Equity& other) const {
        return {worth + other.worth, lead + other.lead, double_win + other.double_win, double_loss + other.double_loss};
    }
    Equity operator*(double chance) const {
        return {worth * chance, lead * chance, double_win * chance, double_loss * chance};
    }
};

class Solution {
  public:
    /// Solves the game. The goal is wins or points. Throws an InputError if the game is too large.
    Solution(const Rules& rules, Goal goal);

    Goal goal() const { return goal_; }

    struct Best {
        Equity equity{-std::numeric_limits<double>::infinity()};
        StepList steps;
    };

    /// Returns the best way to finish a play. Among equals it is the one that `rear` would come upon first.
    Best best_ending(const Play& play, std::uint32_t turn) const;

    /// Returns the equity of a play that is over, for its player.
    Equity equity_of_ending(const Play& play, std::uint32_t turn) const;

  private:
    /// This has a bit for each side and each count of a double's numbers that are left.
    using Seen = std::bitset<kSmallSides*(kLadderLength + 1)>;

    const SmallTable<Equity>& after(std::uint32_t turn) const {
        return stages_[std::min(turn + 1, last_stage(rules_))];
    }

    void solve(const Side& one, const Side& other, std::uint32_t turn);
    void search(const Play& play, std::uint32_t turn, Seen& seen, Best& best) const;
    Equity equity_of_win(const Side& loser) const;

    Rules rules_;
    Goal goal_;
    std::vector<SmallTable<Equity>> stages_;
};

}  // namespace dicelab::gioul
