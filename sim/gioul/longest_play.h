// This file finds how many of a double's numbers the best choice of checkers can play, for `ladder-play=most`.
#pragma once

#include "sim/gioul/board.h"
#include "sim/gioul/numbers.h"

namespace dicelab::gioul {

/// Returns the most numbers that can be played. A win counts as playing all.
int longest_play(const Side& mine, Points open, Numbers numbers);

/// Returns the sources of the next number from which `count` numbers can be played, that step included.
Points sources_that_play(const Side& mine, Points open, Numbers numbers, int count);

}  // namespace dicelab::gioul
