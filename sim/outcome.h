// An outcome says how a game ended, in terms that every game shares.
#pragma once

#include <array>
#include <cstdint>

#include "base/errors.h"

namespace dicelab {

/// No score may pass this, so that sums over a table of sixteen stay within 32 bits. As a penalty it means "all".
inline constexpr int kHighestScore = 5'000'000;

inline constexpr int kMostPlayers = 16;
inline constexpr std::uint32_t kMostTurns = 10'000'000;

struct Outcome {
    int winner = 0;  ///< This is a seat, from 0.
    std::uint32_t turns = 0;
    std::array<int, kMostPlayers> points{};  ///< These are by seat.
    std::uint32_t tied = 0;  ///< This has a bit for each seat that shares the win, `winner` too, or is 0 if none do.
    /// These are by seat, and set only if `Scoring::uneven_turns`.
    std::array<std::uint32_t, kMostPlayers> own_turns{};
};

[[noreturn]] inline void throw_endless_game() {
    throw RunError("a game passed 10 million turns; with these strategies and rules it may never end");
}

}  // namespace dicelab
