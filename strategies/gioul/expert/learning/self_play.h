// The network plays a game against itself, which is turned into examples to learn from.
#pragma once

#include <vector>

#include "strategies/gioul/expert/estimator.h"

namespace dicelab::gioul {

/// Neighbouring examples share most of their rows, so each lists only how it differs from the one before.
struct Example {
    RowList on;
    RowList off;
    Summary summary{};
    int head = 0;
    Chances target;  ///< The luck is taken out, so it may lie a little outside 0 to 1.
};

/// Plays one game and replaces `examples` with those of that game. The targets are TD(λ) returns from which the luck of
/// each roll has been subtracted.
void play_for_examples(const Rules& rules, const Estimator& estimator, std::size_t beam, const GameKey& key,
                       std::vector<Example>& examples);

}  // namespace dicelab::gioul
