// `expert`, `network:FILE` and `optimal`, from the user's words.
#pragma once

#include "sim/gioul/strategy.h"
#include "strategies/game.h"
#include "strategies/gioul/expert/chances.h"

namespace dicelab::gioul {

Kind<Rules, Strategy> expert_kind();
Kind<Rules, Strategy> network_kind();
Kind<Rules, Strategy> optimal_kind();

/// `wins` or `points`
Goal parse_goal(std::string_view text);

/// Names the rules in which `values` differ from those that the network was trained for, if any do.
void warn_of_other_rules(const Network& network, std::string_view name, const RuleValues& values, Resources& resources);

}  // namespace dicelab::gioul
