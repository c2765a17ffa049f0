#pragma once

#include <cstddef>
#include <vector>

#include "sim/turn/state.h"
#include "strategies/evaluator.h"

namespace dicelab::turn {

/// In a turn game a play is a single choice, so each evaluator simply values them all.
class ChoiceEvaluator : public Evaluator {
  public:
    ChoiceEvaluator(const Rules& rules, int players)
        : unit_(players > 1          ? Unit::win_chance
                : rules.has_target() ? Unit::turns
                                     : Unit::points) {}

    Unit unit() const final { return unit_; }
    std::vector<RatedPlay> candidates(const dicelab::State& state, std::size_t most, Effort effort) const final;

  protected:
    static const State& own(const dicelab::State& state) { return static_cast<const State&>(state); }
    static const Turn& turn_of(const dicelab::State& state) { return own(state).current_turn(); }

    /// Returns the place of the best choice. The player must not be stuck.
    virtual std::uint32_t best_choice(const dicelab::State& state) const = 0;

  private:
    Unit unit_;
};

}  // namespace dicelab::turn
