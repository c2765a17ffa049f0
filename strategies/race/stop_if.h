// `stop-if:EXPRESSION`
#pragma once

#include <memory>

#include "sim/race/strategy.h"
#include "strategies/help_entry.h"

namespace dicelab::race {

const std::vector<HelpEntry>& variables();

std::shared_ptr<const Strategy> make_stop_if(const std::string& expression, const Rules& rules, int players);

}  // namespace dicelab::race
