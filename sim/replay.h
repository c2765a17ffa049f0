// A replay is a game turn by turn, as it is shown to people and written to a file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/outcome.h"

namespace dicelab {

struct ReplayTurn {
    int seat = 0;
    std::string roll;
    std::string position;             ///< This is the position after the turn, by seat.
    std::vector<std::string> detail;  ///< There is a cell for each of `Replay::detail_columns`.
    std::string story;                ///< This tells the whole turn to a person.
    std::string result{};             ///< This line says what the turn scored, in a game with scores.
};

struct Replay {
    std::vector<std::string> detail_columns;
    std::string opening;  ///< This tells a person the position before the first turn.
    std::vector<ReplayTurn> turns;
    std::optional<Outcome> outcome;   ///< There is none if the given dice ran out.
    std::size_t unused_rolls = 0;     ///< So many of the given rolls came after the end of the game.
    bool details_are_counts = false;  ///< Otherwise they are text.
    std::size_t users_details = 0;    ///< So many details come first, and are a user's text.
};

}  // namespace dicelab
