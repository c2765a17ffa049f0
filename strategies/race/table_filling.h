// The parts of `tabulate`, for a strategy that has a quicker way to fill its table.
#pragma once

#include <functional>
#include <memory>

#include "strategies/race/tabulate.h"

namespace dicelab::race {

/// Asks for each decision in turn, on this thread, as a bot or a user's function needs.
void ask_everywhere(const Strategy& strategy, StopTable& table, const Rules& rules, int players);

/// `tabulate`, with the stops set by `fill`.
std::shared_ptr<const Strategy> tabulate_by(const std::function<void(StopTable&)>& fill,
                                            std::shared_ptr<const Strategy> strategy, const Rules& rules,
                                            StopTable::Sees sees, int players, bool by_level);

}  // namespace dicelab::race
