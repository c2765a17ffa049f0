#include "api/commands/commands.h"

#include "base/text.h"

namespace dicelab::api {

const std::vector<Command>& all_commands() {
    static const std::vector<Command> commands{
        run_command(),    sweep_command(),  tournament_command(), compare_command(), solve_command(),
        advise_command(), report_command(), review_command(),     distill_command(), play_command(),
        tune_command(),   train_command(),  experiment_command(), merge_command(),   replay_command(),
        moves_command(),  list_command(),
    };
    return commands;
}

const Command& find_command(std::string_view name) {
    std::vector<std::string> names;
    for (const Command& command : all_commands()) names.push_back(command.name);
    return all_commands()[reading("command", [&] { return require_name("command", name, names); })];
}

}  // namespace dicelab::api
