#include "api/commands/commands.h"
#include "api/options.h"
#include "api/simulation/campaign.h"

namespace dicelab::api {
namespace {

Plan plan_run(const Arguments& arguments) {
    Plan plan = read_plan(arguments);
    plan.matchups = {{read_lineup(arguments)}};
    return plan;
}

}  // namespace

Command run_command() {
    return simulating(
        {"run",
         Command::Operands::game_and_strategies,
         "GAME STRATEGY...",
         "Play one matchup and report win rates and expected points.\n"
         "A strategy is [LABEL=]KIND[:ARGUMENTS]; 'dicelab list GAME' shows the kinds.",
         {},
         {"run-for-it threshold:10 threshold:15 --games 100M", "run gioul spread rear --precision 0.001 -o results.csv",
          "run run-for-it bold=threshold:20 threshold:10 --players 4 --rule target=200",
          "run gul-bara spread runner --match-to 5 --matches 100k"}},
        plan_run);
}

}  // namespace dicelab::api
