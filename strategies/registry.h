#pragma once

#include "strategies/game.h"

namespace dicelab {

/// Those that are built in, and then those of games/.
const std::vector<Game>& all_games();
std::vector<std::string> game_names();

/// Among those. An InputError if there is none of that name.
const Game& find_game(std::string_view name);

/// Whether a game's name is the path of a game file.
bool is_game_file(std::string_view name);

/// A game by its name, or from its file.
std::shared_ptr<const Game> open_game(const std::string& name, Resources& resources);

Prepared prepare(const Lineup& lineup, Resources& resources);

}  // namespace dicelab
