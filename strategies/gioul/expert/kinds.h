// This file makes `expert`, `network:FILE` and `optimal` from the user's words.
#pragma once

#include "sim/gioul/strategy.h"
#include "strategies/game.h"
#include "strategies/gioul/expert/chances.h"

namespace dicelab::gioul {

Kind<Rules, Strategy> expert_kind();
Kind<Rules, Strategy> network_kind();
Kind<Rules, Strategy> optimal_kind();

/// Reads `wins` or `points`.
Goal parse_goal(std::string_view text);

/// Returns the network of a file, or else the built-in one. It warns if that was trained for other rules.
std::shared_ptr<const Network> load_network(const std::optional<std::string>& path, const Rules& rules,
                                            const RuleValues& values, Resources& resources);

}  // namespace dicelab::gioul
