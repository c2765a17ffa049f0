// A turn graph as the arithmetic that finds best play in it.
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
        std::uint32_t first = 0;  ///< its operands, the preferred first
        std::uint32_t last = 0;
        std::uint32_t loop = 0;  ///< Where cells of a row rest on each other, this is 1 more than the first of them.
        int lead = 0;            ///< of a menu: the most rows that it lies ahead of a roll that uses it
        bool is_roll = false;
        bool is_slow = false;  ///< Some play stays in its loop so long that passes over it would not settle.
    };

    /// Rolls and menus, each after those of its row that it rests on, but for loops.
    std::vector<Cell> cells;
    std::vector<std::uint32_t> operands;  ///< from the start of the row, and may lie in a later one
    std::vector<double> chances;          ///< by operand, for rolls
    std::vector<double> stop_gains;  ///< by operand: the units that it gains if it is a stop, or else minus infinity
    std::vector<std::uint32_t> cell_of_node;

    std::uint32_t stop = 0;
    std::uint32_t first_bust = 0;  ///< without a penalty; those of the graph's penalties follow
    std::uint32_t width = 0;
    int reach = 0;  ///< the most units of one gain

    /// Whether a player who can go on with a gain can always stop with as much.
    bool can_always_stop = true;
};

}  // namespace dicelab::turn
