// `table:FILE`
#pragma once

#include <memory>

#include "sim/race/strategy.h"

namespace dicelab::race {

/// `bytes` are those of the file `name`. It must give an action for every decision, once.
std::shared_ptr<const Strategy> read_table(const std::string& name, std::string bytes, const Rules& rules, int players);

}  // namespace dicelab::race
