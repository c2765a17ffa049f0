// Each command is defined in the file of its name.
#pragma once

#include "api/command.h"

namespace dicelab::api {

Command run_command();
Command sweep_command();
Command tournament_command();
Command compare_command();
Command solve_command();
Command advise_command();
Command report_command();
Command review_command();
Command distill_command();
Command play_command();
Command tune_command();
Command experiment_command();
Command merge_command();
Command replay_command();
Command moves_command();
Command train_command();
Command list_command();

/// Returns the commands in the order of the help.
const std::vector<Command>& all_commands();

/// Throws an InputError if there is none of that name.
const Command& find_command(std::string_view name);

}  // namespace dicelab::api
