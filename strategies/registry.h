#pragma once

#include "strategies/game.h"

namespace dicelab {

const std::vector<Game>& all_games();
std::vector<std::string> game_names();

/// An InputError if there is none of that name.
const Game& find_game(std::string_view name);

Prepared prepare(const Lineup& lineup, Resources& resources);

}  // namespace dicelab
