// Makes a game of a game file.
#pragma once

#include "sim/turn/standing.h"
#include "strategies/game.h"

namespace dicelab::turn {

/// An InputError with the line if the file is wrong.
Game game_of_file(const std::string& name, std::string text);

/// A built-in race with the common rules, and with `own_rules`, which its file in games/ declares. It keeps its own
/// engines for all that they can play.
Game with_house_rules(const Game& race, std::vector<RuleSpec> own_rules = {});

/// A game that has a `source`, played by its turn graph even where it has engines of its own.
Game on_its_graph(const Game& game);

/// Of a game that has a `source`: whether this needs its turn graph.
bool needs_graph(const GameInfo& game, const RuleValues& values, std::span<const Entrant> entrants);

/// Of a game that has a `source`.
std::shared_ptr<const Rules> rules_of(const GameInfo& game, const RuleValues& values, Resources& resources);

Standing start_of(const Rules& rules, const Lineup& lineup, int players);

}  // namespace dicelab::turn
