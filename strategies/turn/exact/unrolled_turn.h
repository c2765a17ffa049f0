#pragma once

#include <memory>

#include "sim/turn/rules.h"
#include "strategies/turn/exact/circuit.h"

namespace dicelab::turn {

/// Each cell takes 128 bytes for each thread that is solving.
inline constexpr std::size_t kMostCells = 4'000'000;

/// Entry k is the best chance that any play has of gaining more than k units in one turn. The list ends at
/// `most_units`, at the limit on cells, or once the chance is below `least_chance`.
std::vector<double> chances_of_long_turns(const Circuit& circuit, int most_units, double least_chance);

/// Holds the cells of a circuit that a turn can come to, row by row, up to a horizon.
struct UnrolledTurn {
    UnrolledTurn(std::shared_ptr<const Circuit> its_circuit, int its_unit, int its_horizon);

    std::shared_ptr<const Circuit> circuit;
    int unit;
    int horizon;  ///< This is the last row in which the dice are rolled.
    std::vector<int> bankable_rows;
    double work =
        0;  ///< Solving one such turn takes about so many nanoseconds, by a count that is the same everywhere.
    /// By row and cell, these are the best mean points of the turn, which settle ties. They may be left out.
    std::vector<double> points;

    int rows() const { return horizon + circuit->reach + 1; }
    std::span<const std::uint32_t> live_cells(int row) const {
        return std::span(live_).subspan(row_starts_[row], row_starts_[row + 1] - row_starts_[row]);
    }

    /// Returns the last row in which a player under these limits can roll.
    int last_row(const Limits& limits) const;

  private:
    std::vector<std::uint32_t> live_;
    std::vector<std::size_t> row_starts_{0};
};

}  // namespace dicelab::turn
