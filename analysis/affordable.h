#pragma once

#include <algorithm>
#include <cstdint>

namespace dicelab {

/// Returns the default number of games for work that pays for `paid_for` of them, which may be infinite. It is a whole
/// hundred, at least `fewest` and at most `usual`.
inline std::uint64_t affordable_games(std::uint64_t usual, std::uint64_t fewest, double paid_for) {
    if (paid_for >= static_cast<double>(usual)) return usual;
    return std::min(usual, std::max((fewest + 99) / 100, static_cast<std::uint64_t>(paid_for / 100)) * 100);
}

}  // namespace dicelab
