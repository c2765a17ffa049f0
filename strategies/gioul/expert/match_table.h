// The match table holds the chance of winning a match from each score. It takes every game to end as a game between
// experts who play for wins does, and lets the winner of a game start the next.
#pragma once

#include <array>
#include <mutex>
#include <optional>
#include <vector>

#include "sim/match_score.h"
#include "strategies/gioul/expert/estimator.h"

namespace dicelab::gioul {

class MatchTable {
  public:
    /// `opening` has the chances of the player who starts a game. No player may need more than `longest` points.
    MatchTable(const Chances& opening, int longest);

    /// Returns the chance of a player who needs `own` points, against one who needs `other`.
    double chance(int own, int other, bool starts) const;

    /// Returns what the ends of the game at this score are worth to the first player, as chances of the match.
    Stakes stakes(const MatchScore& score) const;

  private:
    std::size_t place_of(int own, int other) const { return std::size_t(own - 1) * longest_ + (other - 1); }

    int longest_;
    std::vector<std::array<double, 2>> chances_;  // The second of each pair is for the player who starts.
};

/// Turns a goal into stakes. It works out a match table when one is first needed. All threads may share it.
class GoalStakes {
  public:
    /// `rules` say how a game begins.
    GoalStakes(Goal goal, const Rules& rules, const Estimator& estimator)
        : goal_(goal), rules_(rules.at_turn(1)), estimator_(estimator) {}

    /// The player's own points come first in `score`. Outside a match, to play for the match is to play for wins.
    Stakes at(const MatchScore& score) const;

  private:
    /// Table n is for matches of up to 2 to the power of n points.
    struct LazyTable {
        std::once_flag once;
        std::optional<MatchTable> table;
    };

    Goal goal_;
    Rules rules_;
    Estimator estimator_;
    mutable std::array<LazyTable, std::bit_width(unsigned{kLongestMatch}) + 1> tables_;
};

}  // namespace dicelab::gioul
