#pragma once

#include <algorithm>
#include <array>

#include "sim/outcome.h"

namespace dicelab {

inline constexpr int kLongestMatch = 1000;

/// This is the score of a match between two, in which the winner of a game starts the next.
struct MatchScore {
    int to = 0;                   ///< So many points win the match. A game on its own has 0.
    std::array<int, 2> points{};  ///< These are by seat.

    void add(const Outcome& game) { points[game.winner] += game.points[game.winner]; }
    bool is_over() const { return std::max(points[0], points[1]) >= to; }
    int leader() const { return points[1] > points[0] ? 1 : 0; }

    /// Returns the score with this seat's points first.
    MatchScore seen_from(int seat) const { return {to, {points[seat], points[1 - seat]}}; }

    friend bool operator==(const MatchScore&, const MatchScore&) = default;
};

}  // namespace dicelab
