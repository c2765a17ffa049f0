// Distilling finds the best rule of each size. It first fits rules to what an evaluator says of the decisions that they
// meet. Where games are quick, it then tries the round numbers nearby by what they win.
#pragma once

#include "analysis/appraiser.h"

namespace dicelab {

inline constexpr int kMostRuleLines = 12;

struct DistilledRule {
    std::string strategy;
    std::vector<std::string> words;  ///< The first says how to read the others, which are the rule's lines.
};

/// Returns the best rule of at most 1 line, of at most 2, and so on, for the first seat of `table`. That seat has the
/// game's best player to begin with. There is no rule if it has nothing to choose. With an `effort` of 1 this takes up
/// to about a minute of one core.
std::vector<DistilledRule> distill(const Appraiser& appraiser, const Lineup& table, int lines, double effort);

}  // namespace dicelab
