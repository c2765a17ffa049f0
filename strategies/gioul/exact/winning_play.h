// This file finds a play that wins at once, whatever blocks it has to get round.
#pragma once

#include <optional>

#include "sim/gioul/play.h"

namespace dicelab::gioul {

/// Returns `play` with the steps that bear off its last checker, or nothing if no legal steps do.
std::optional<Play> winning_play(const Play& play);

/// Returns whether the play is over and hands the opponent numbers that win. `turn` counts from 0.
inline bool loses_at_once(const Play& play, std::uint32_t turn) {
    return play.over() && !play.numbers().empty() && winning_play(play.reply(turn));
}

}  // namespace dicelab::gioul
