#include "analysis/results.h"
#include "api/commands/commands.h"
#include "api/grid.h"
#include "api/options.h"
#include "api/simulation/campaign.h"
#include "api/simulation/study_files.h"

namespace dicelab::api {
namespace {

Plan plan_sweep(const Arguments& arguments) {
    arguments.game();
    Plan plan = read_plan(arguments);
    add_grid(arguments, result_columns(), plan);
    if (arguments.has("differences")) require_differences(plan);
    return plan;
}

}  // namespace

Command sweep_command() {
    return simulating(
        {"sweep",
         Command::Operands::game_and_strategies,
         "GAME STRATEGY... --vary NAME=VALUES",
         "Play a grid of matchups on the same dice, and find the best values.\n"
         "Each {NAME} in a strategy, a rule, the position, --turn or --players takes every value in turn.",
         {vary_option(), differences_option()},
         {"sweep run-for-it 'threshold:{t}' threshold:15 --vary t=5..30:5",
          "sweep run-for-it 'threshold:{t}' threshold:15 --vary t=5..30:5 --players '{n}' --vary n=2..6",
          "sweep gioul spread rear --rule 'pass={p}' --vary p=all,doubles,none"}},
        plan_sweep);
}

}  // namespace dicelab::api
