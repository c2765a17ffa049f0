#include "cli/advise_gioul.h"
#include "cli/advise_race.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "strategies/gioul/game.h"

namespace dicelab::cli {
namespace {

Options race_advice_options() {
    return {{"run", "N", "Run For It: the dice set aside in this turn"}, {"points", "P", "the points of this turn"}};
}

/// An InputError for an option of the other kind of game.
bool is_about_gioul(const Arguments& arguments) {
    require_only_game(arguments);
    const Game& game = read_game(arguments);
    const bool is_gioul = gioul::is_form_of_gioul(game);
    for (const Option& option : is_gioul ? race_advice_options() : gioul_advice_options()) {
        if (!arguments.has(option.name)) continue;
        throw InputError("--{} does not apply to {}; give {}", option.name, game.info().name,
                         is_gioul ? "--roll or --passed" : "what the turn holds, with --points");
    }
    return is_gioul;
}

int advise(const Arguments& arguments) {
    return is_about_gioul(arguments) ? advise_gioul(arguments) : advise_race(arguments);
}

Resources check(const Arguments& arguments) {
    Resources resources = read_resources(arguments);
    is_about_gioul(arguments) ? check_gioul_advice(arguments, resources) : check_race_advice(arguments);
    return resources;
}

}  // namespace

Command advise_command() {
    return {"advise",
            "GAME",
            "Say what to do in a position, and what each choice is worth.",
            combine({race_advice_options(), gioul_advice_options(), position_options(), output_options(),
                     machine_options()}),
            {"advise run-for-it --from 35,60 --run 3", "advise gioul --from '24:15/24:15' --roll 6-1",
             "advise gioul --from '24:13 18 13/24:14 11' --passed '5 6 6 6 6'"},
            advise,
            nullptr,
            check};
}

}  // namespace dicelab::cli
