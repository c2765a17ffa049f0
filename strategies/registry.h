#pragma once

#include "strategies/game.h"

namespace dicelab {

/// Returns the games that are built in, and then those of games/.
const std::vector<Game>& all_games();
std::vector<std::string> game_names();

/// Finds one of those games. Throws an InputError if there is none of that name.
const Game& find_game(std::string_view name);

/// Returns whether a game's name is the path of a game file.
/// Throws an InputError if `name` is no built-in game and a game file in that folder has it, but for the ending.
void refuse_name_of_file(const std::string& name, const std::filesystem::path& folder);

bool is_game_file(std::string_view name);

/// Opens a game by its name, or from its file.
std::shared_ptr<const Game> open_game(const std::string& name, Resources& resources);

Prepared prepare(const Lineup& lineup, Resources& resources);

}  // namespace dicelab
