// This file reads plays as people write them.
#pragma once

#include <string_view>

#include "sim/gioul/play.h"

namespace dicelab::gioul {

/// Returns `play` after the moves of `text`, in whatever order is legal: `24/18 24/23`, `24/18/13`, `24/13`,
/// `24/18(2)`, `6/off`. It may not be over yet. An InputError names the rule that they break.
Play play_as_written(const Play& play, std::string_view text);

/// Does the same for a whole play, or `cannot move`.
Play whole_play_as_written(const Play& play, std::string_view text);

}  // namespace dicelab::gioul
