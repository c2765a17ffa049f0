#pragma once

#include "strategies/turn/exact/solution.h"

namespace dicelab::turn {

/// A component is a set of positions that lead to each other: by busts, by penalties, or by ties that are broken again.
struct Component {
    std::uint32_t first;  ///< This is a place in `Components::positions`.
    std::uint32_t size;
    std::uint32_t depth;  ///< It leads only to components of less depth.
    bool loops;
};

struct Components {
    std::vector<Component> all;
    std::vector<std::uint32_t> positions;     ///< These are listed component by component.
    std::vector<std::uint32_t> component_of;  ///< Each position has the number of its component.
    std::vector<std::uint32_t> places;        ///< Each position has its place within its component.

    std::span<std::uint32_t> positions_of(const Component& component) {
        return std::span(positions).subspan(component.first, component.size);
    }
};

/// Lists in the solution's findings every position that a game from its start can come to.
Components find_components(Solution& solution);

}  // namespace dicelab::turn
