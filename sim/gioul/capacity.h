// This file gives a quick proof that a ladder cannot be played: of some set of its rungs, the checkers cannot play all
// the pips even if each has the whole ladder to itself.
#pragma once

#include <array>
#include <cstdint>

#include "sim/gioul/board.h"
#include "sim/gioul/numbers.h"

namespace dicelab::gioul {

/// Bounds the plays of the first `count` of a double's numbers. `left` is how many of those are still to be played.
class Capacity {
  public:
    Capacity(Points open, Numbers numbers, int count);

    /// Returns the sources of the next number, less some from which the rest cannot be played.
    Points sources_that_may_play(const Side& mine, int left) const;

    /// Returns false only if the numbers before the last cannot bring every checker home.
    bool may_bear_off(const Side& mine, int left) const { return most_left_within(kHomePoints, mine, left) > 0; }

  private:
    /// In a set of rungs, the last rung is bit 0. Bit 3 stands for the fourth from last and all before it.
    using Rungs = std::int16_t;

    /// A `BySet` holds a value for each set of rungs, in two vectors of a size that every processor has.
    using Half = std::int16_t __attribute__((vector_size(16)));
    using BySet = std::array<Half, 2>;
    static constexpr BySet kSets{Half{0, 1, 2, 3, 4, 5, 6, 7}, Half{8, 9, 10, 11, 12, 13, 14, 15}};

    /// Describes the numbers that are left at some point of the play.
    struct Rest {
        int number;                           ///< This is the first of them.
        int pips;                             ///< This is their sum.
        Points leads_home;                    ///< From these points a checker can be home before the last number.
        BySet needed;                         ///< These are their pips in each set of rungs.
        std::array<BySet, kPoints + 1> most;  ///< One checker can play so many pips, by its point.
    };

    Rungs rung_of(int number) const { return static_cast<Rungs>(1 << std::min(last_number_ - number, 3)); }
    void add_number(int number, const Rest& after, Rest& rest) const;

    /// Returns an upper bound on how many numbers are left once no checker is above point `limit`.
    int most_left_within(int limit, const Side& mine, int left) const;

    /// Returns the rungs of which the pips prove nothing, since they may be played by bearing off or cut short by a
    /// win.
    Rungs bearing_rungs(const Side& mine, int left) const;

    Points open_;
    int last_number_;
    std::array<Rest, kLadderLength + 1> rests_;  // The index is `left`.
};

}  // namespace dicelab::gioul
