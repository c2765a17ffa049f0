#pragma once

#include "sim/turn/standing.h"

namespace dicelab::turn {

/// Throws an InputError if a game from `start` could come to where it can never end, however it is played.
void require_an_end(const Rules& rules, const Standing& start);

}  // namespace dicelab::turn
