// This file defines a roll, and the numbers that are left of it.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>

#include "sim/dice.h"

namespace dicelab::gioul {

struct Roll {
    int first = 1;
    int second = 1;

    constexpr bool is_double() const { return first == second; }

    /// One word of the dice stream is one roll.
    static constexpr Roll from_word(std::uint32_t word) {
        const int index = below(word, 36);
        return {1 + index / 6, 1 + index % 6};
    }

    friend constexpr bool operator==(Roll, Roll) = default;
};

/// These are the distinct rolls, each with its higher number first.
inline constexpr auto kRolls = [] {
    std::array<Roll, 21> rolls{};
    std::size_t next = 0;
    for (int high = 1; high <= 6; ++high) {
        for (int low = 1; low <= high; ++low) rolls[next++] = {high, low};
    }
    return rolls;
}();

/// Returns the place of a roll in `kRolls`, which is also its place among the moves of a state.
constexpr std::uint32_t place_of(Roll roll) {
    const int high = std::max(roll.first, roll.second);
    return high * (high - 1) / 2 + std::min(roll.first, roll.second) - 1;
}

/// Returns in how many of 36 ways the dice show this roll.
constexpr int ways_to_roll(Roll roll) { return roll.is_double() ? 1 : 2; }

/// The full ladder is 1 1 1 1 2 2 2 2 ... 6 6 6 6. Its places count from 0, and a rung is the four of one number.
inline constexpr int kRungLength = 4;
inline constexpr int kLadderLength = 6 * kRungLength;

/// Holds either up to two numbers of an ordinary roll, the higher first, or a stretch of the ladder.
class Numbers {
  public:
    constexpr Numbers() = default;

    /// `low` is 0 if one number is left.
    static constexpr Numbers ordinary(int high, int low = 0) {
        assert(high > low);
        return {high, low, false};
    }

    /// Returns the places of the ladder from `next` up to, but not including, `end`.
    static constexpr Numbers ladder(int next, int end = kLadderLength) {
        assert(next <= end && end % kRungLength == 0);
        return next == end ? Numbers{} : Numbers{next, end, true};
    }

    static constexpr Numbers of(Roll roll, bool climbs) {
        if (!roll.is_double()) return ordinary(std::max(roll.first, roll.second), std::min(roll.first, roll.second));
        return ladder(kRungLength * (roll.first - 1), climbs ? kLadderLength : kRungLength * roll.first);
    }

    constexpr bool from_double() const { return from_double_; }

    /// Returns whether these are two numbers that may be played in either order.
    constexpr bool is_pair() const { return !from_double_ && b_ != 0; }
    constexpr int size() const { return from_double_ ? b_ - a_ : int{a_ != 0} + int{b_ != 0}; }
    constexpr bool empty() const { return !from_double_ && a_ == 0; }

    constexpr int operator[](int i) const {
        assert(i < size());
        return from_double_ ? 1 + (a_ + i) / kRungLength : i == 0 ? a_ : b_;
    }

    /// Returns the place in the ladder of a double's next number.
    constexpr int place() const {
        assert(from_double_);
        return a_;
    }

    constexpr Numbers after_playing(int number) const {
        if (from_double_) return ladder(a_ + 1, b_);
        return {number == a_ ? b_ : a_, 0, false};
    }

    /// Returns these numbers without what is left of a double's next rung.
    constexpr Numbers next_rung() const { return ladder(kRungLength * (place() / kRungLength + 1), b_); }

    friend constexpr bool operator==(Numbers, Numbers) = default;

  private:
    constexpr Numbers(int a, int b, bool from_double)
        : a_(static_cast<std::uint8_t>(a)), b_(static_cast<std::uint8_t>(b)), from_double_(from_double) {}

    std::uint8_t a_ = 0;  // This is the higher number, or the next place.
    std::uint8_t b_ = 0;  // This is the lower number, or the end.
    bool from_double_ = false;
};

}  // namespace dicelab::gioul
