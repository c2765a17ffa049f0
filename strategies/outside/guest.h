#pragma once

#include "strategies/outside/outsider.h"

namespace dicelab {

/// A strategy that the calling program answers itself, such as a Python function. It is added to the resources under a
/// name, and seated as `plugin:NAME`.
struct Guest {
    /// It promises that the position fixes its choice, so it is asked once for each.
    bool is_tabled = false;
    /// It is not shown the `hidden` keys of a decision.
    std::function<std::unique_ptr<Outsider>(const StrategyRequest&, std::vector<std::string> hidden)> make;
};

/// Of a `plugin:`; null if that is a file.
inline std::shared_ptr<const Guest> find_guest(const StrategyRequest& request) {
    const std::string name = request.entrant.arguments.value_or("");
    return request.resources.has(name) ? request.resources.added<Guest>(name) : nullptr;
}

}  // namespace dicelab
