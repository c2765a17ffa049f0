#include "api/commands/commands.h"
#include "api/families.h"
#include "api/options.h"

namespace dicelab::api {

Command play_command() {
    return {"play",
            Command::Operands::game_and_strategies,
            "GAME [OPPONENT...]",
            "Take the first seat yourself, with hints and a review at the end.\n"
            "The opponent is expert in Gioul, and else optimal, unless you name others.",
            combine({{{"record", "FILE", "write the game, as 'review --record' reads it", "", Option::Takes::file},
                      table_option("output", "write the review of each play here"),
                      {"seed", "S", "a number below 2^64, to have the same dice again (default: random)"},
                      {"first", "MODE", "who starts: listed (you; the default) or rolled"}},
                     lineup_options(),
                     options_of_families("play"),
                     bot_options(),
                     machine_options()}),
            {"play gioul expert:level=3 --record game.csv", "play run-for-it threshold:15 optimal"},
            prepare_by_family};
}

}  // namespace dicelab::api
