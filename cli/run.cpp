#include "cli/commands.h"
#include "cli/options.h"
#include "cli/simulate.h"

namespace dicelab::cli {

Command run_command() {
    return {"run",
            "GAME STRATEGY...",
            "Play one matchup and report win rates and expected points.\n"
            "A strategy is [LABEL=]KIND[:ARGUMENTS]; 'dicelab list GAME' shows the kinds.",
            combine({size_options(), lineup_options(), dice_options(), output_options(), machine_options()}),
            {"run-for-it threshold:10 threshold:15 --games 100M", "run gioul spread rear --games 5M -o results.csv",
             "run run-for-it bold=threshold:20 threshold:10 --players 4 --rule target=200",
             "run gul-bara spread runner --match-to 5 --matches 100k"},
            [](const Arguments& arguments) {
                Plan plan = read_plan(arguments);
                plan.matchups = {{read_lineup(arguments)}};
                return simulate(std::move(plan), arguments);
            }};
}

}  // namespace dicelab::cli
