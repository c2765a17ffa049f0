#include "api/commands/commands.h"
#include "api/exact_sweep.h"
#include "api/families.h"
#include "api/grid.h"
#include "api/options.h"

namespace dicelab::api {

Command solve_command() {
    return {"solve",
            Command::Operands::game_and_strategies,
            "GAME [STRATEGY...]",
            "Work out exact win rates, points and length, with no dice rolled.\n"
            "Without strategies, everybody plays optimally.",
            combine({options_of_families("solve"),
                     {vary_option()},
                     lineup_options(),
                     output_options(),
                     {manifest_option()},
                     machine_options()}),
            {"solve run-for-it threshold:10 optimal", "solve run-for-it --players 3 --policy optimal.csv",
             "solve run-for-it --best-response threshold:15", "solve hog --rule 'target={n}' --vary n=20..100:20",
             "solve gioul optimal spread --rule checkers=2", "solve gioul --bear-off '6:15'"},
            [](const Arguments& arguments) {
                return arguments.has("vary") ? prepare_exact_sweep(arguments) : prepare_by_family(arguments);
            }};
}

}  // namespace dicelab::api
