#pragma once

#include "sim/isa.h"
#include "strategies/evaluator.h"
#include "strategies/resources.h"

namespace dicelab {

struct EvaluatorSettings {
    Goal goal = Goal::wins;
    std::optional<std::string> network{};  ///< The network in this file judges, in place of the best evaluator.
    Isa isa = Isa::best();
};

struct DefaultPlayer {
    std::string strategy;
    bool ignores_scores = false;  ///< Its games then say nothing about the seats.
};

/// A variant is a game with its rules, its number of players and its start, but with no strategy. It must outlive its
/// states and its evaluators.
class Variant {
  public:
    virtual ~Variant() = default;

    /// Returns the game before its first roll.
    virtual std::unique_ptr<State> begin(int starter) const = 0;

    /// Returns the best evaluator that this variant has. Throws a TooLargeToSolve if it has none.
    virtual std::unique_ptr<const Evaluator> best_evaluator(const EvaluatorSettings& settings,
                                                            Resources& resources) const = 0;

    /// Returns the strongest strategy that is quick to have.
    virtual DefaultPlayer strongest_player(Resources& resources) const = 0;
};

}  // namespace dicelab
