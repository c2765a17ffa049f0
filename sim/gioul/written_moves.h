#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dicelab::gioul {

/// One checker from one point to another, by as many numbers as that takes. Point 0 is off.
struct WrittenMove {
    int from;
    int to;

    std::string text() const;
};

/// None for words such as `cannot move`. An InputError if the text is no list of moves.
std::vector<WrittenMove> parse_moves(std::string_view text);

}  // namespace dicelab::gioul
