#include "api/commands/commands.h"
#include "api/families.h"
#include "api/grid.h"
#include "api/options.h"
#include "api/page/page.h"

namespace dicelab::api {

Command report_command() {
    return {"report",
            Command::Operands::game_and_strategies,
            "GAME [STRATEGY]",
            "Say whether a game is fair, how long it lasts, and how much skill and suspense it has.\n"
            "Everybody plays the given strategy, or else the strongest kind that is quick to have in that variant.",
            combine({{vary_option(),
                      {"players", "N", "how many play", "2"},
                      html_option(),
                      {"games", "N", "games for each measure (default 400k, and 20k in Gioul)"},
                      seed_option(),
                      confidence_option()},
                     position_options(),
                     bot_options(),
                     output_options(),
                     machine_options()}),
            {"report run-for-it -o report.csv",
             "report run-for-it --rule 'ending={e}' --vary e=at-once,round --players '{n}' --vary n=2..5 --html "
             "report.html",
             "report farkle threshold:300"},
            prepare_by_family};
}

}  // namespace dicelab::api
