// Backgammon programs write match files (.mat), which have a column for each of two players.
#pragma once

#include <string>
#include <string_view>

#include "analysis/game_records/game_record.h"

namespace dicelab {

/// Returns whether the text has a line such as `Game 1`, followed by one such as `Ann : 0   Ben : 0`.
bool is_match_file(std::string_view text);

/// Returns an entry for each roll, and for each play of passed numbers. The left player of the first game has seat 0.
GameRecordFile read_match_file(const std::string& name, std::string_view text);

}  // namespace dicelab
