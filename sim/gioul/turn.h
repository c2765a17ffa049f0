// The plain engine: a turn and a game, as the rules state them.
#pragma once

#include <array>
#include <cstdint>

#include "sim/gioul/strategy.h"
#include "sim/outcome.h"

namespace dicelab::gioul {

/// The strategies by seat.
using Seats = std::array<const Strategy*, 2>;

/// What happened in a turn.
struct Turn {
    StepList steps;
    Numbers unused;  ///< what the roller could not play
    Numbers passed;  ///< the same, if the rules hand it over
    StepList received_steps;
};

/// Plays one roll with all that follows from it. `coin` must have been told the turn.
Turn play_turn(const Rules& rules, Position& position, int roller, Roll roll, const Seats& seats, Coin& coin);

constexpr bool game_over(const Position& position) { return position[0].finished() || position[1].finished(); }

/// Of a game that is over.
Outcome outcome_of(const Position& position, std::uint32_t turns);

Outcome play_game(const Rules& rules, Position position, int starter, const Seats& seats, const GameKey& key);

}  // namespace dicelab::gioul
