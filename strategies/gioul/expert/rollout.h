// Playing a game out from the end of a play, to see how good that play was.
#pragma once

#include "sim/gioul/strategy.h"
#include "strategies/gioul/expert/estimator.h"

namespace dicelab::gioul {

/// One game, for the player of the ending.
struct PlayedOut {
    Chances result;  ///< each chance 0 or certain
    Chances luck;    ///< summed over the rolls of both players; its mean over games is 0
};

/// `player` plays both sides, what `ending` hands over included. With no `judge_of_luck` the luck is left at 0.
PlayedOut roll_out(const Play& ending, std::uint32_t turn_of_ending, const Strategy& player,
                   const Estimator* judge_of_luck, const GameKey& key);

}  // namespace dicelab::gioul
