#pragma once

#include "strategies/outside/outsider.h"

namespace dicelab {

/// A guest is a strategy that the calling program answers itself, such as a function in Python or C++.
struct Guest {
    /// The guest promises that the position fixes its choice, so it is asked once for each.
    bool is_tabled = false;
    /// The outsider that this makes is not shown the `hidden` keys of a decision.
    std::function<std::unique_ptr<Outsider>(const StrategyRequest&, std::vector<std::string> hidden)> make;
};

}  // namespace dicelab
