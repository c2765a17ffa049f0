// This file finds the steps of a double that is written with one move for each checker.
#pragma once

#include <optional>
#include <span>

#include "sim/gioul/play.h"
#include "sim/gioul/written_moves.h"

namespace dicelab::gioul {

/// Returns `play`, whose numbers must be a double's, after steps that make exactly these moves. It prefers a whole play
/// to a part of one, and returns nothing if no legal steps make the moves.
std::optional<Play> play_net_moves(const Play& play, std::span<const WrittenMove> moves);

}  // namespace dicelab::gioul
