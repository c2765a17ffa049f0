// Following every way that a turn can go, from few points to many.
#pragma once

#include <functional>

#include "sim/dice.h"
#include "sim/turn/strategy.h"

namespace dicelab::turn {

/// A roll, and what was done with it.
struct Step {
    std::uint32_t node;
    std::size_t roll;
    std::optional<Choice> choice;  ///< none if none was allowed
};

/// Of a strategy that has a sight. An InputError if its turn may never end.
Law tabulate(const Strategy& strategy, const Rules& rules, const Standing& standing);

/// Fair rolls that lead the strategy to `result`: each way there comes with its true chance.
std::vector<Step> trace_result(const Strategy& strategy, const Rules& rules, const Standing& standing,
                               TurnResult result, const GameKey& key, std::uint32_t turn);

}  // namespace dicelab::turn
