// These strategies follow a rule of thumb.
#pragma once

#include <memory>

#include "sim/turn/strategy.h"

namespace dicelab::turn {

std::shared_ptr<const Strategy> make_threshold(int points);
std::shared_ptr<const Strategy> make_random();

/// Each throws an InputError if the expression is wrong, or names what means nothing under the rules.
std::shared_ptr<const Strategy> make_stop_if(const std::string& expression, const Rules& rules, int players);
std::shared_ptr<const Strategy> make_maximize(const std::string& expression, const Rules& rules, int players);

/// A stop rule is a strategy that only ever weighs the stop against the way on.
class StopRule : public Strategy {
  public:
    std::size_t choose(const Decision& decision) const override;

  protected:
    /// This is asked only where the target and the last turn leave the choice open.
    virtual bool stops(const Decision& decision, const PlainChoices& plain) const = 0;
    virtual bool heeds_last_turn() const { return true; }
};

}  // namespace dicelab::turn
