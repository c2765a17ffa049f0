#pragma once

#include "strategies/turn/exact/solution.h"

namespace dicelab::turn {

/// Positions that lead to each other: by busts, by penalties, or by ties that are broken again.
struct Knot {
    std::uint32_t first;  ///< in `Knots::positions`
    std::uint32_t size;
    std::uint32_t depth;  ///< it leads only to knots of less
    bool loops;
};

struct Knots {
    std::vector<Knot> all;
    std::vector<std::uint32_t> positions;  ///< knot by knot
    std::vector<std::uint32_t> knot_of;    ///< by position
    std::vector<std::uint32_t> places;     ///< by position, within its knot

    std::span<std::uint32_t> positions_of(const Knot& knot) {
        return std::span(positions).subspan(knot.first, knot.size);
    }
};

/// Lists in the solution's findings every position that a game from its start can come to.
Knots find_knots(Solution& solution);

}  // namespace dicelab::turn
