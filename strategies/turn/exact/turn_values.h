#pragma once

#include <cmath>
#include <limits>
#include <utility>

#include "sim/turn/distribution.h"
#include "strategies/turn/exact/unrolled_turn.h"

namespace dicelab::turn {

/// This is what a choice that the rules forbid is worth.
inline constexpr double kForbidden = -std::numeric_limits<double>::infinity();

/// A choice must gain this share over the preferred one, or this much of a chance, to be taken.
inline constexpr double kLeastAdvantage = 1e-12;

inline double least_as_good_as(double best) { return best - kLeastAdvantage * std::max(1.0, std::abs(best)); }

/// Of two choices that are worth the same, a later one is taken if the other's mean points are below this.
inline double points_to_beat(double points) { return points - 1e-9 * std::max(1.0, std::abs(points)); }

/// Stakes say what each ending of one turn is worth to its player.
struct Stakes {
    /// `worth(result)` is asked about each result that the limits allow.
    template <class Worth>
    Stakes(const UnrolledTurn& turn, const Graph& graph, const Limits& limits, Worth worth)
        : last_row(turn.last_row(limits)),
          last_allowed_row(limits.most_points / turn.unit),
          winning_row(limits.winning_points == kNoLimit ? kNoLimit
                                                        : (limits.winning_points + turn.unit - 1) / turn.unit),
          busts{worth(0)} {
        for (const int penalty : graph.penalties) busts.push_back(worth(-penalty));
        banked.assign(last_row + turn.circuit->reach + 1, kForbidden);
        for (const int row : turn.bankable_rows) {
            if (std::cmp_greater_equal(row, banked.size()) || row > last_allowed_row) break;
            if (row * turn.unit >= limits.least_bank) banked[row] = worth(row * turn.unit);
        }
        // Where all play is worth the same, players who stopped with nothing would never end the game.
        banked[0] = least_as_good_as(least_as_good_as(banked[0]));
    }

    int last_row;
    int last_allowed_row;
    int winning_row;                                    ///< A stop in this row or a later one is taken without asking.
    boost::container::small_vector<double, 16> banked;  ///< There is one for each row.
    boost::container::small_vector<double, 2>
        busts;  ///< The first has no penalty, and one follows for each of the graph's penalties.
};

/// Says what each choice of one turn is worth, with best play after it.
class TurnValues {
  public:
    /// `rolls` are by row and node, up to the stakes' last row. They hold no number where no turn comes.
    TurnValues(const Graph& graph, const UnrolledTurn& turn, Stakes stakes, std::vector<double> rolls)
        : graph_(graph), turn_(turn), stakes_(std::move(stakes)), rolls_(std::move(rolls)) {}

    /// Each of these returns no number if no turn comes there within the horizon.
    double of_rolling(std::uint32_t node, int points) const;
    double of_stopping(int points) const;
    /// Returns the value of a choice, with `points` in the turn before it.
    double of(const Choice& choice, int points) const;

    /// Returns the same, but counts what lies beyond the horizon as a bust.
    double counted(const Choice& choice, int points) const;
    int most_points() const { return stakes_.last_row * graph_.unit; }

    /// Returns the place of the best among `choices`.
    std::size_t best(std::span<const Choice> choices, int points) const;

  private:
    double mean_points_after(const Choice& choice, int points) const;

    const Graph& graph_;
    const UnrolledTurn& turn_;
    Stakes stakes_;
    std::vector<double> rolls_;
};

}  // namespace dicelab::turn
