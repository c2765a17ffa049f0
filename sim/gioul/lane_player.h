// This is what the Gioul kernel asks of a strategy: the same play as `Strategy::play`, in many games at once.
#pragma once

#include <array>
#include <cstdint>

#include "sim/engine.h"
#include "sim/gioul/numbers.h"
#include "sim/gioul/rules.h"

namespace dicelab::gioul {

/// Holds one side in each game as bit planes: bit p of plane k is bit k of the count on point p.
using Planes = std::array<Column, 4>;

/// A lane holds an ordinary roll as the higher number, plus the lower shifted by this. A missing number is 0.
inline constexpr int kLowShift = 3;

/// Describes the plays by one seat in one turn, each from a different game. Lanes from `size` to the end of the last
/// vector hold no number to play.
struct LanePlays {
    Planes& mine;
    const Column& open;
    /// Each lane holds an ordinary roll or the next place of the ladder, and afterwards what is unused.
    Column& numbers;
    const Column& sets;
    const Planes& theirs;  ///< This covers all games in progress.
    /// The low 16 bits give each lane's place in `theirs`. This is null if that place is the lane's own.
    const Column* games;
    std::size_t size;
    const Rules& rules;
    GameKey key;
    std::uint32_t turn;
    bool passed;
};

/// Says how the lanes of a double are ordered, and how each goes on.
struct LaneLadder {
    std::array<std::size_t, 7> ends;  ///< The lanes below ends[n] start at the number n or a lower one.
    bool climbs;
    bool skips;
};

class LanePlayer {
  public:
    virtual ~LanePlayer() = default;
    virtual void play_ordinary(const LanePlays& plays) const = 0;

    /// A lane with nothing left to play ends at the place kLadderLength.
    virtual void play_double(const LanePlays& plays, const LaneLadder& ladder) const = 0;
};

}  // namespace dicelab::gioul
