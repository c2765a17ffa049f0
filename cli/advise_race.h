#pragma once

#include "cli/command.h"

namespace dicelab::cli {

/// `advise` for a game of stopping or rolling.
int advise_race(const Arguments& arguments);
void check_race_advice(const Arguments& arguments);

}  // namespace dicelab::cli
