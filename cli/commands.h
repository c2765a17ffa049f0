// Every command. Each is defined in the file of its name.
#pragma once

#include "cli/command.h"

namespace dicelab::cli {

Command run_command();
Command sweep_command();
Command tournament_command();
Command compare_command();
Command solve_command();
Command advise_command();
Command tune_command();
Command experiment_command();
Command merge_command();
Command replay_command();
Command moves_command();
Command train_command();
Command list_command();

/// In the order of the help.
std::vector<Command> all_commands();

}  // namespace dicelab::cli
