// `advise` and `moves` read a position of Gioul in the same way.
#pragma once

#include "api/arguments.h"
#include "sim/gioul/board.h"

namespace dicelab::api {

/// Returns the position of `--from`, or else the start.
gioul::Position read_board(const Arguments& arguments, const gioul::Rules& rules);

/// Returns the turn of the next roll: that of `--turn`, or else the one that the position and `--passed` imply.
int read_turn_at(const Arguments& arguments, const gioul::Rules& rules, const gioul::Position& position);

}  // namespace dicelab::api
