// This file turns a game file into a game.
#pragma once

#include "sim/turn/matchup.h"
#include "sim/turn/standing.h"
#include "strategies/game.h"

namespace dicelab::turn {

/// Throws an InputError with the line if the file is wrong.
Game game_of_file(const std::string& name, std::string text);

/// Returns the matchup that plays a table of a built-in race without house rules.
using OwnDice = std::shared_ptr<const Matchup> (*)(Matchup table, Resources& resources);

/// Makes a built-in race of its file in games/. Its results name `rules`. They name its `house_rules`, among which are
/// the other common ones, only where those are changed.
Game built_in_race(const std::string& name, std::string summary, std::vector<RuleSpec> rules,
                   std::vector<RuleSpec> house_rules = {}, OwnDice own_dice = nullptr);

/// Returns the rules of a game that has a `source`.
std::shared_ptr<const Rules> rules_of(const GameInfo& game, const RuleValues& values, Resources& resources);

}  // namespace dicelab::turn
