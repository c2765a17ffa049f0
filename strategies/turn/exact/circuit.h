// A circuit recasts a turn graph as the arithmetic that finds best play in it.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/turn/graph.h"

namespace dicelab::turn {

/// Among choices that are worth the same and give the same mean points, best play takes the one that this puts first:
/// it stops rather than goes on, with the most gain, and leaves a loop rather than stays in it.
bool is_preferred(const Graph& graph, const Choice& one, const Choice& other);

/// For each number of units in the turn there is a *row* of `width` cells. A *roll* is the mean of its operands, a
/// *menu* the best of them, and the last cells of a row are what stopping and each kind of bust are worth. Offers that
/// differ only by the same gain on every choice share a menu, some rows further on.
struct Circuit {
    explicit Circuit(const Graph& graph);

    struct Cell {
        std::uint32_t first = 0;  ///< Its operands begin here, the preferred first.
        std::uint32_t last = 0;
        std::uint32_t loop = 0;  ///< Where cells of a row rest on each other, this is 1 more than the first of them.
        int lead = 0;            ///< A menu lies at most so many rows ahead of a roll that uses it.
        bool is_roll = false;
        bool is_slow = false;  ///< Some play stays in its loop so long that passes over it would not settle.
    };

    /// These are the rolls and menus, each after those of its row that it rests on, but for loops.
    std::vector<Cell> cells;
    std::vector<std::uint32_t> operands;  ///< These count from the start of the row, and may lie in a later one.
    std::vector<double> chances;          ///< Each operand of a roll has its chance here.
    /// Each operand gains these units if it is a stop, and otherwise has minus infinity.
    std::vector<double> stop_gains;
    std::vector<std::uint32_t> cell_of_node;

    std::uint32_t stop = 0;
    std::uint32_t first_bust = 0;  ///< This bust has no penalty. Those of the graph's penalties follow.
    std::uint32_t width = 0;
    int reach = 0;  ///< One gain has at most so many units.

    /// Says whether a player who can go on with a gain can always stop with as much.
    bool can_always_stop = true;
};

}  // namespace dicelab::turn
