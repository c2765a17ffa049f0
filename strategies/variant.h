#pragma once

#include <cstdint>
#include "strategies/evaluator.h"
#include "strategies/resources.h"

namespace dicelab {

/// This says whether a solution is worked out only if that takes about half a minute, or wherever the solver can.
enum class Patience : std::uint8_t { little, much };

struct EvaluatorSettings {
    Goal goal = Goal::match;               ///< Outside a match this is wins.
    std::optional<std::string> network{};  ///< The network in this file judges, in place of the best evaluator.
    Patience patience = Patience::much;
};

struct DefaultPlayer {
    std::string strategy;
    bool has_failed = false;  ///< It has failed to learn the game, so its games say little about it.
};

/// A variant is a game with its rules, its number of players and its start, but with no strategy. It must outlive its
/// states and its evaluators.
class Variant {
  public:
    virtual ~Variant() = default;

    /// Returns the game before its first roll.
    virtual std::unique_ptr<State> begin(int starter) const = 0;

    /// Returns the game that follows `last`, which has the next score if they belong to a match. Throws an InputError
    /// if that score is unknown or the match is over.
    virtual std::unique_ptr<State> begin_after(const State& /*last*/, int starter) const { return begin(starter); }

    /// Returns the best evaluator that this variant has. Throws an InputError if that has failed to learn.
    virtual std::unique_ptr<const Evaluator> best_evaluator(const EvaluatorSettings& settings,
                                                            Resources& resources) const = 0;

    /// Returns whether an expert has to learn this variant before there is an evaluator that takes little patience.
    virtual bool needs_learning(Resources& resources) const = 0;

    /// Returns the strongest strategy that this variant has.
    virtual DefaultPlayer strongest_player(Patience patience, Resources& resources) const = 0;
};

}  // namespace dicelab
