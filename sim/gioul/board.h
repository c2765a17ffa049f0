// This file models the checkers on the board. Each side numbers the points for itself and moves from 24 down to 1.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>

#include "sim/gioul/rules.h"

namespace dicelab::gioul {

inline constexpr int kPoints = 24;
inline constexpr int kHomePoints = 6;

/// In a set of points, bit p stands for point p, and bit 0 is never set.
using Points = std::uint32_t;

constexpr Points point(int p) { return Points{1} << p; }
constexpr Points points_up_to(int p) { return point(p + 1) - 2; }
constexpr int highest(Points points) { return 31 - std::countl_zero(points | 1); }
constexpr int lowest(Points points) { return std::countr_zero(points); }

inline constexpr Points kBoard = points_up_to(kPoints);
inline constexpr Points kHome = points_up_to(kHomePoints);

/// Returns the other player's number for point p.
constexpr int opposing_point(int p, Direction direction) {
    return direction == Direction::opposite ? 25 - p : p <= 12 ? p + 12 : p - 12;
}

/// Returns the same points in the other player's numbering.
constexpr Points opposing_points(Points points, Direction direction) {
    if (direction == Direction::same) return (points & points_up_to(12)) << 12 | (points >> 12 & points_up_to(12));
    points = (points & 0x55555555) << 1 | (points >> 1 & 0x55555555);
    points = (points & 0x33333333) << 2 | (points >> 2 & 0x33333333);
    points = (points & 0x0F0F0F0F) << 4 | (points >> 4 & 0x0F0F0F0F);
    return __builtin_bswap32(points) >> 6;
}

/// A step moves one checker by one number.
struct Step {
    std::uint8_t from = 0;
    std::uint8_t number = 0;

    constexpr Step() = default;
    constexpr Step(int source, int pips)
        : from(static_cast<std::uint8_t>(source)), number(static_cast<std::uint8_t>(pips)) {}

    /// Returns the point on which the checker lands, or 0 if it is borne off.
    constexpr int to() const { return std::max(0, from - number); }

    friend constexpr bool operator==(Step, Step) = default;
};

class Side {
  public:
    /// Makes a side with all checkers borne off; `place` puts them back.
    constexpr explicit Side(int checkers = 0) { counts_[0] = static_cast<std::uint8_t>(checkers); }

    static constexpr Side start(int checkers) {
        Side side(checkers);
        side.place(kPoints, checkers);
        return side;
    }

    /// Returns the checkers on point p, or those borne off for 0.
    constexpr int operator[](int p) const { return counts_[p]; }
    constexpr int borne_off() const { return counts_[0]; }
    constexpr bool finished() const { return held_ == 0; }
    constexpr Points held() const { return held_; }

    /// Returns the points with two checkers or more.
    constexpr Points stacked() const { return stacked_; }

    /// Returns the points that are held once `step` is made.
    constexpr Points held_after(Step step) const {
        return ((held_ & ~(point(step.from) & ~stacked_)) | point(step.to())) & kBoard;
    }

    constexpr int pips() const {
        int total = 0;
        for (int p = 1; p <= kPoints; ++p) total += p * counts_[p];
        return total;
    }

    /// Returns a key that tells any two sides apart, in at most 40 bits: after a leading 1, each point has a 1 for each
    /// checker and a 0.
    constexpr std::uint64_t key() const {
        std::uint64_t bits = 1;
        for (int p = 1; p <= kPoints; ++p) bits = (((bits + 1) << counts_[p]) - 1) << 1;
        return bits;
    }

    constexpr void place(int p, int checkers) {
        for (int i = 0; i < checkers; ++i) transfer(0, p);
    }

    constexpr void move(Step step) { transfer(step.from, step.to()); }

    friend constexpr bool operator==(const Side&, const Side&) = default;

  private:
    constexpr void transfer(int from, int to) {
        assert(counts_[from] > 0);
        const int left = --counts_[from];
        ++counts_[to];
        stacked_ = (stacked_ & ~(Points{left == 1} << from)) | (held_ & point(to));
        held_ = ((held_ & ~(Points{left == 0} << from)) | point(to)) & kBoard;
    }

    Points held_ = 0;
    Points stacked_ = 0;
    std::array<std::uint8_t, kPoints + 1> counts_{};
};

/// Holds both sides. They are by seat in a game, and the mover's is first in a position that a user gives.
using Position = std::array<Side, 2>;

constexpr Position start_position(const Rules& rules) {
    return {Side::start(rules.checkers), Side::start(rules.checkers)};
}

/// Returns the points on which the opponent of `other` may land, in that opponent's numbering.
constexpr Points open_points(const Side& other, Direction direction) {
    return kBoard & ~opposing_points(other.held(), direction);
}

/// Returns the points from which `number` can be played, bearing off included.
constexpr Points sources(Points held, Points open, int number) {
    const Points moves = held & open << number;
    if (held > kHome) return moves;
    return moves | (held < point(number) ? std::bit_floor(held) : held & point(number));
}

/// Returns what the winner scores against this side.
constexpr int points_against(const Side& loser) { return loser.borne_off() == 0 ? 2 : 1; }

}  // namespace dicelab::gioul
