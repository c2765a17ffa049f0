// This file plays a game out from the end of a play, to see how good that play was.
#pragma once

#include "sim/gioul/strategy.h"
#include "strategies/gioul/expert/estimator.h"

namespace dicelab::gioul {

/// Describes one game as the player of the ending sees it.
struct PlayedOut {
    Chances result;  ///< Each chance is 0 or certain.
    Chances luck;    ///< This is summed over the rolls of both players. Its mean over games is 0.
};

/// `player` plays both sides, what `ending` hands over included. The first points of `match` are those of the ending's
/// player. With no `judge_of_luck` the luck is left at 0.
PlayedOut roll_out(const Play& ending, std::uint32_t turn_of_ending, const MatchScore& match, const Strategy& player,
                   const Estimator* judge_of_luck, const GameKey& key);

}  // namespace dicelab::gioul
