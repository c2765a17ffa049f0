#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/gioul/numbers.h"

namespace dicelab::gioul {

/// A written move takes one checker from one point to another, by as many numbers as that takes. Point 0 is off.
struct WrittenMove {
    int from;
    int to;

    int start = from;  ///< This keeps the source as it was written, once a part has been played.

    std::string text() const;
};

/// Returns the moves of a text, or none for words such as `cannot move`. Throws an InputError if it is no list of
/// moves.
std::vector<WrittenMove> parse_moves(std::string_view text);

/// Reads a roll from `6-1`, `61`, `6 1`, `6,1` or `6/1`.
std::optional<Roll> to_roll(std::string_view text);

}  // namespace dicelab::gioul
