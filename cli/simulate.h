// What every command that simulates does with its plan: check, play, report.
#pragma once

#include "analysis/plan.h"
#include "cli/command.h"

namespace dicelab::cli {

Option checkpoint_option();

/// `command` with the options that they all have, made to play what `make_plan` returns.
Command simulating(Command command, Plan (*make_plan)(const Arguments&));

}  // namespace dicelab::cli
