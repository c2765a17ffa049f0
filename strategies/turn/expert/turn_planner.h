#pragma once

#include <vector>

#include "strategies/turn/expert/appraiser.h"

namespace dicelab::turn {

/// A planner picks the tactic for a turn from the repertoire. It belongs to one thread.
class TurnPlanner {
  public:
    explicit TurnPlanner(const Knowledge& knowledge)
        : appraiser(knowledge), rules_(*knowledge.rules), repertoire_(*knowledge.repertoire) {}

    /// Returns what the results of the mover's turn are worth.
    const Aim& aim_at(const Standing& standing);
    /// Returns the place of the best tactic there. The other functions are then about that turn.
    std::size_t plan(const Standing& standing);

    /// Each of these returns what a tactic is worth on average.
    float mean_of(std::size_t tactic) const { return worth_of_bust_ + means_[tactic]; }
    float mean_of(const Tactic& tactic) const;
    /// Returns by how much the best tactic beats the next.
    float margin() const { return margin_; }
    /// A tactic may have been solved under other limits. A result that is not allowed here is then a bust.
    TurnResult allowed(TurnResult result) const {
        return result > 0 && (result < least_bank_ || result > most_points_) ? 0 : result;
    }
    float worth_of(TurnResult result) const { return static_cast<float>(aim_.worth(allowed(result))); }

    Appraiser appraiser;

  private:
    const Rules& rules_;
    const Repertoire& repertoire_;
    Aim aim_;
    int least_bank_ = 0;
    int most_points_ = 0;
    float worth_of_bust_ = 0;
    float margin_ = 0;
    std::vector<Activity> gains_;  // Each result that differs from a bust has what it is worth more.
    Floats means_;
};

}  // namespace dicelab::turn
