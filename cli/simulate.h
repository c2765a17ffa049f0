// What every command that simulates does with its plan: check, play, write, sum up.
#pragma once

#include "analysis/plan.h"
#include "cli/command.h"

namespace dicelab::cli {

int simulate(Plan plan, const Arguments& arguments);

}  // namespace dicelab::cli
