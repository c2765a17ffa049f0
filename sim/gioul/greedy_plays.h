// This file tries plays that never take a step back, from several sources at once. Most plays that exist are found so.
#pragma once

#include <array>
#include <cstdint>

#include "sim/gioul/board.h"
#include "sim/gioul/numbers.h"

namespace dicelab::gioul {

/// A guide has a source for each place of the ladder. Any will do as a guide, even those of another position.
using Guide = std::array<std::uint8_t, kLadderLength>;

/// Tries plays of the first `count` of a double's numbers. Each method returns those of `sources` from which its way of
/// choosing shows that they can be played. Among the steps that it prefers, it takes the rearmost.
class GreedyPlays {
  public:
    GreedyPlays(const Side& mine, Points open, Numbers numbers, int count);

    /// Prefers steps that leave as many checkers able to play the `scarce` number.
    Points saving_for(int scarce, Points sources) const;

    /// Takes the guide's steps where it can.
    Points following(const Guide& guide, Points sources) const;

  private:
    template <class Prefer>
    Points play(Points sources, Prefer prefer) const;

    // The sets of points are mirrored, since a lowest bit is far quicker to pick than a highest.
    std::array<Points, 4> digits_{};  // These are the binary digits of each point's count, the lowest first.
    Points open_;
    int first_;
    int end_;
    bool may_come_home_;
};

}  // namespace dicelab::gioul
