// This file reads a policy in CSV, as `solve --policy` writes it or a person does. docs/game-files.md states its two
// shapes.
#pragma once

#include <memory>

#include "sim/turn/strategy.h"

namespace dicelab::turn {

/// Throws an InputError with the line if the file is wrong. A row that is missing is an InputError when a turn needs
/// it.
std::shared_ptr<const Strategy> read_table(const std::string& name, const std::string& bytes,
                                           const std::shared_ptr<const Rules>& rules, int players);

}  // namespace dicelab::turn
