#pragma once

#include <functional>

#include "sim/gioul/matchup.h"

namespace dicelab::gioul {

/// A play before its first step, and the steps that were made of it. `turn` counts from 0.
struct MadePlay {
    int seat;
    std::uint32_t turn;
    Roll roll;
    const Play& play;
    const StepList& steps;
};

/// Plays the game that the engines play for `key`. `on_play` hears of each play, and `after_turn` of each position.
Outcome follow_game(const Matchup& matchup, const GameKey& key, int starter,
                    const std::function<void(const MadePlay&)>& on_play,
                    const std::function<void(const Position&)>& after_turn = {});

/// `play` after `steps`, which must be legal.
Play after_steps(Play play, const StepList& steps);

}  // namespace dicelab::gioul
