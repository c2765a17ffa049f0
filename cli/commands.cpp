#include "cli/commands.h"

namespace dicelab::cli {

std::vector<Command> all_commands() {
    return {
        run_command(),
        replay_command(),
        moves_command(),
        list_command(),
    };
}

}  // namespace dicelab::cli
