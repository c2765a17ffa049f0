#include "cli/advise_race.h"
#include "cli/commands.h"
#include "cli/options.h"

namespace dicelab::cli {

Command advise_command() {
    return {"advise",
            "GAME",
            "Say what to do in a position, and what each choice is worth.",
            combine({{{"run", "N", "Run For It: the dice set aside in this turn"},
                      {"points", "P", "the points of this turn"}},
                     position_options(),
                     output_options()}),
            {"advise run-for-it --from 35,60 --run 3"},
            [](const Arguments& arguments) {
                require_only_game(arguments);
                return advise_race(arguments);
            }};
}

}  // namespace dicelab::cli
