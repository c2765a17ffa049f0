// This is the plain engine, which plays a turn and a game as the rules state them.
#pragma once

#include <array>
#include <cstdint>

#include "sim/gioul/strategy.h"
#include "sim/outcome.h"

namespace dicelab::gioul {

/// Holds the strategies by seat.
using Seats = std::array<const Strategy*, 2>;

/// Records what happened in a turn.
struct Turn {
    StepList steps;
    Numbers unused;  ///< The roller could not play these.
    Numbers passed;  ///< These are the unused numbers if the rules hand them over.
    StepList received_steps;
};

/// Plays one roll with all that follows from it. `coin` must have been told the turn.
Turn play_turn(const Rules& rules, Position& position, int roller, Roll roll, const Seats& seats, Coin& coin);

constexpr bool game_over(const Position& position) { return position[0].finished() || position[1].finished(); }

/// Returns the outcome of a game that is over.
Outcome outcome_of(const Position& position, std::uint32_t turns);

Outcome play_game(const Rules& rules, Position position, int starter, const Seats& seats, const GameKey& key,
                  const Occasion& occasion = {});

}  // namespace dicelab::gioul
