#include "cli/commands.h"

namespace dicelab::cli {

std::vector<Command> all_commands() {
    return {
        run_command(),    sweep_command(), tournament_command(), compare_command(),    solve_command(),
        advise_command(), tune_command(),  train_command(),      experiment_command(), merge_command(),
        replay_command(), moves_command(), list_command(),
    };
}

}  // namespace dicelab::cli
