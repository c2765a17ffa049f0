// This file makes `expert`, `network:FILE` and `optimal` from the user's words.
#pragma once

#include "sim/gioul/strategy.h"
#include "strategies/game.h"
#include "strategies/gioul/expert/expert.h"

namespace dicelab::gioul {

Kind<Rules, Strategy> expert_kind();
Kind<Rules, Strategy> network_kind();
Kind<Rules, Strategy> optimal_kind();

/// Returns the network of a file, or else that of `expert`. It warns of a file that was trained for other rules.
std::shared_ptr<const Network> load_network(const std::optional<std::string>& path, const RuleValues& values,
                                            Resources& resources);

struct LearnedPlayer {
    std::shared_ptr<const Network> network;
    ExpertSettings settings;
};

/// Reads the settings in `text`, and the network of `path` or else of `expert`. Errors quote the strategy as `typed`.
LearnedPlayer read_learned_player(const std::optional<std::string>& path, const std::optional<std::string>& text,
                                  const std::string& typed, const RuleValues& values, Resources& resources);

}  // namespace dicelab::gioul
