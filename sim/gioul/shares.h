// Searching the plays themselves would visit millions of positions to show that a ladder cannot be finished. But until
// they bear off, a player's checkers do not affect one another. So it is enough to know which shares of the numbers
// (so many 3s, so many 4s, ...) each checker can take, and whether those can add up to the whole.
#pragma once

#include "sim/gioul/board.h"
#include "sim/gioul/numbers.h"

namespace dicelab::gioul {

/// Returns whether the first `count` of a double's numbers can be played without bearing off.
bool can_play_on_board(const Side& mine, Points open, Numbers numbers, int count);

/// Returns whether the first few of them, but not all, can bring every checker home.
bool can_come_home(const Side& mine, Points open, Numbers numbers, int count);

}  // namespace dicelab::gioul
