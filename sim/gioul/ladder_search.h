// This file searches for a way to play a double's numbers. It keeps within the checkers' capacity, and the table of
// shares cuts it short.
#pragma once

#include <cstdint>
#include <optional>

#include "sim/gioul/capacity.h"
#include "sim/gioul/greedy_plays.h"
#include "sim/gioul/key_set.h"

namespace dicelab::gioul {

/// A search has one goal: to play up to the place in the ladder at which the first `count` of some numbers end, or to
/// win. It may be asked about any side, from any place of those numbers.
class LadderSearch {
  public:
    /// Tries the guide's steps first, and leaves in it the plays that it finds. The guide must outlive the search.
    LadderSearch(Points open, Numbers numbers, int count, Guide& guide);

    /// Returns whether this search can answer all that one made for these arguments would.
    bool covers(Points open, Numbers numbers, int count) const {
        return open == open_ && numbers.place() >= first_ && numbers.place() + count == end_;
    }

    /// Returns the sources that are not ruled out at a glance.
    Points candidates(const Side& mine, int place) const { return capacity_.sources_that_may_play(mine, end_ - place); }

    bool can_play(const Side& mine, int place) { return try_sources(mine, place, kBoard); }
    bool can_play_from(const Side& mine, int place, int source) { return try_step(mine, place, source, kBoard); }

  private:
    bool try_sources(const Side& mine, int place, Points allowed);

    /// The rest of the rung is played from `allowed`.
    bool try_step(Side mine, int place, int source, Points allowed);
    bool try_next_rung(const Side& mine, int place);

    /// Returns whether the rest can be played, or nothing if that depends on bearing off.
    std::optional<bool> ask_shares(const Side& mine, int place) const;

    Points open_;
    int first_;
    int end_;
    Guide& guide_;
    std::int64_t tried_ = 0;  // This counts positions.
    KeySet failed_;
    Capacity capacity_;
};

}  // namespace dicelab::gioul
