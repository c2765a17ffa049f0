// This file finds best play within one turn, given what its endings are worth. It goes backwards for the values, and
// forwards for the distribution.
#pragma once

#include "strategies/turn/exact/turn_values.h"

namespace dicelab::turn {

/// Holds the distribution of best play. `is_cut` is set if that play rolls on past the horizon, which the distribution
/// then counts as a bust.
struct BestDistribution {
    Distribution distribution;
    bool is_cut = false;
    bool has_tie = false;  ///< Among equal choices, it takes another than the preferred one for its points.
};

/// Only one thread may use an optimizer at a time.
class TurnOptimizer {
  public:
    /// This number is the same on every CPU, and so is each result.
    static constexpr std::size_t kTurnsAtOnce = 8;

    struct alignas(64) Lanes : std::array<double, kTurnsAtOnce> {};

    /// Holds what the forward pass needs in a row to choose among equals.
    struct TieBreak {
        Lanes units_to_win{};
        Lanes flow{};                    ///< This much has gone another way for the sake of points.
        const double* points = nullptr;  ///< These are the row's mean points, if the turn has them.
        std::vector<std::uint32_t> candidates;
    };

    TurnOptimizer(const UnrolledTurn& turn, const Graph& graph);

    /// Finds best play in up to `kTurnsAtOnce` turns. The other two functions are about these.
    void weigh(std::vector<Stakes> stakes);

    std::vector<BestDistribution> distributions();
    TurnValues values(std::size_t lane) const;
    /// Returns what every cell is worth, by row and cell.
    std::vector<double> cell_values(std::size_t lane) const;

  private:
    TieBreak ties_;
    const UnrolledTurn& turn_;
    const Graph& graph_;
    std::vector<Stakes> stakes_;
    int last_row_ = 0;
    std::vector<Lanes> values_;  // These are by row and cell.
    std::vector<Lanes> flows_;   // These are by row and cell too, and all 0 between calls.
};

/// Returns the stakes of one who plays for the best mean points of a turn, from this score but with no target in sight.
Stakes stakes_in_points(const UnrolledTurn& turn, const Rules& rules, int score);

/// Returns what `UnrolledTurn::points` should hold.
std::vector<double> mean_points_in(const UnrolledTurn& turn, const Rules& rules);

}  // namespace dicelab::turn
