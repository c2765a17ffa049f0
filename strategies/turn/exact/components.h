#pragma once

#include "strategies/turn/exact/solution.h"

namespace dicelab::turn {

/// Positions that lead to each other: by busts, by penalties, or by ties that are broken again.
struct Component {
    std::uint32_t first;  ///< in `Components::positions`
    std::uint32_t size;
    std::uint32_t depth;  ///< it leads only to components of less
    bool loops;
};

struct Components {
    std::vector<Component> all;
    std::vector<std::uint32_t> positions;     ///< component by component
    std::vector<std::uint32_t> component_of;  ///< by position
    std::vector<std::uint32_t> places;        ///< by position, within its component

    std::span<std::uint32_t> positions_of(const Component& component) {
        return std::span(positions).subspan(component.first, component.size);
    }
};

/// Lists in the solution's findings every position that a game from its start can come to.
Components find_components(Solution& solution);

}  // namespace dicelab::turn
