// This file follows every way that a turn can go, from few points to many.
#pragma once

#include "sim/dice.h"
#include "sim/turn/strategy.h"

namespace dicelab::turn {

/// A step is a roll, and what was done with it.
struct Step {
    std::uint32_t node;
    std::size_t roll;
    std::optional<Choice> choice;  ///< There is none if none was allowed.
};

/// Returns the result of a turn that was played to its end.
TurnResult result_of(std::span<const Step> steps);

/// Returns the distribution of a turn for a strategy that has a sight. Throws an InputError if the turn may never end.
Distribution tabulate(const Strategy& strategy, const Rules& rules, const Standing& standing);

/// Describes a choice that a strategy makes among two or more.
struct Decided {
    std::uint32_t node;
    int points;  ///< The turn held these before the roll.
    std::uint32_t offer;
    std::uint32_t place;  ///< This is the choice's place in the offer.
    double times;         ///< It is made so often in a turn, on average.
};

/// Returns all the decisions that a strategy with a sight may make in one turn. A loop can list one twice.
std::vector<Decided> decisions_in_turn(const Strategy& strategy, const Rules& rules, const Standing& standing);

/// Returns the decisions of a turn that was played, each once.
std::vector<Decided> decisions_among(std::span<const Step> steps, const Rules& rules, const Standing& standing);

/// Returns fair rolls that lead the strategy to `result`: each way there comes with its true chance.
std::vector<Step> trace_result(const Strategy& strategy, const Rules& rules, const Standing& standing,
                               TurnResult result, const GameKey& key, std::uint32_t turn);

}  // namespace dicelab::turn
