// The distinct rolls, for whatever averages over them.
#pragma once

#include <array>

#include "sim/gioul/numbers.h"

namespace dicelab::gioul {

/// The higher number first.
inline constexpr auto kRolls = [] {
    std::array<Roll, 21> rolls{};
    std::size_t next = 0;
    for (int high = 1; high <= 6; ++high) {
        for (int low = 1; low <= high; ++low) rolls[next++] = {high, low};
    }
    return rolls;
}();

/// In how many of 36 ways the dice show this roll.
constexpr int ways_to_roll(Roll roll) { return roll.is_double() ? 1 : 2; }

}  // namespace dicelab::gioul
