// Best play within one turn, given what its endings are worth: backwards for the values, and forwards for the law.
#pragma once

#include "strategies/turn/exact/turn_values.h"

namespace dicelab::turn {

/// The law of best play. `is_cut` if it rolls on past the horizon, which the law then counts as a bust.
struct BestLaw {
    Law law;
    bool is_cut = false;
};

/// Used by one thread at a time.
class TurnOptimizer {
  public:
    /// It is the same on every CPU, and so is each result.
    static constexpr std::size_t kTurnsAtOnce = 8;

    struct alignas(64) Lanes : std::array<double, kTurnsAtOnce> {};

    TurnOptimizer(const UnrolledTurn& turn, const Graph& graph);

    /// Finds best play in up to `kTurnsAtOnce` turns. The other two functions are about these.
    void weigh(std::vector<Stakes> stakes);

    std::vector<BestLaw> laws();
    TurnValues values(std::size_t lane) const;

  private:
    const UnrolledTurn& turn_;
    const Graph& graph_;
    std::vector<Stakes> stakes_;
    int last_row_ = 0;
    std::vector<Lanes> values_;  // by row and cell
    std::vector<Lanes> flows_;   // the same; all 0 between calls
};

}  // namespace dicelab::turn
