// This file plays a game on the plain engine, for whoever counts, shows or judges it.
#pragma once

#include <optional>
#include <span>

#include "base/interrupt.h"
#include "sim/gioul/turn.h"

namespace dicelab::gioul {

/// Describes a turn that has just been played.
struct PlayedTurn {
    std::uint32_t number;  ///< Turns count from 0.
    int roller;
    Roll roll;
    const Turn& turn;
    const Position& before;
    const Position& after;
};

/// Shows `hear` each turn. With `given` rolls in place of the game's own, there is no outcome if they run out.
template <class Hear>
std::optional<Outcome> play_turns(const Rules& rules, Position position, int starter, const Seats& seats,
                                  const GameKey& key, const Occasion& occasion, Hear hear,
                                  std::span<const Roll> given = {}) {
    Stream dice(key, Purpose::dice);
    Coin coin(key, occasion);
    for (std::uint32_t number = 0; given.empty() || number < given.size(); ++number) {
        throw_if_interrupted();
        if (number == kMostTurns) throw_endless_game();
        coin.start_turn(number);
        const int roller = static_cast<int>((starter + number) % 2);
        const Roll roll = given.empty() ? Roll::from_word(dice.word(number)) : given[number];
        const Position before = position;
        const Turn turn = play_turn(rules, position, roller, roll, seats, coin);
        hear(PlayedTurn{number, roller, roll, turn, before, position});
        if (game_over(position)) return outcome_of(position, number + 1);
    }
    return std::nullopt;
}

}  // namespace dicelab::gioul
