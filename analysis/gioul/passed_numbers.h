#pragma once

#include <string_view>

#include "sim/gioul/numbers.h"
#include "sim/gioul/rules.h"

namespace dicelab::gioul {

/// Reads numbers such as `5 6 6 6 6`. Throws an InputError unless an opponent could hand them over under these rules.
Numbers parse_passed_numbers(std::string_view text, const Rules& rules);

/// Returns the first turn, counted from 1, in which a player can roll after being passed these numbers.
int earliest_turn_after(Numbers passed, const Rules& rules);

}  // namespace dicelab::gioul
