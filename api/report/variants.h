// This file plans the variants of a report, and names them and their rules in words.
#pragma once

#include "api/arguments.h"
#include "api/report/findings.h"

namespace dicelab::api {

/// Returns the arguments with `--players 2..5` spelled out as a varied name.
Arguments with_players_varied(Arguments arguments);

/// Plans the variants, with `random` in every seat unless a strategy is given.
Plan plan_variants(Arguments arguments);

/// Returns words like `3 players, ending round`, with or without the players.
std::string name_of_variant(const Arguments& arguments, const Plan& plan, std::size_t variant, bool with_players);

/// Returns the game's name as a title, such as `Run For It`.
std::string title_of_game(const std::string& game);

/// Returns the sentences that hold in all variants, and then those that hold in some, each after their name.
std::vector<std::string> rules_in_words(const Arguments& arguments, const Plan& plan);

}  // namespace dicelab::api
