#include "api/commands/commands.h"
#include "api/families.h"
#include "api/options.h"

namespace dicelab::api {

Command review_command() {
    return {"review",
            Command::Operands::game_and_strategies,
            "GAME STRATEGY [OPPONENT...]",
            "List a strategy's costliest mistakes, and say what they have in common.\n"
            "It is exact where the game and the strategies can be solved. Otherwise it plays games.",
            combine({{{"record", "FILE", "review a game that was played, in place of a strategy"},
                      {"top", "N", "the mistakes to list; one more row sums the rest", "1000"},
                      table_option("kinds", "write what each kind of decision costs"),
                      {"games", "N", "games to play, if any are (default 1k in Gioul, or else 10k)"},
                      seed_option(),
                      confidence_option()},
                     options_of_families("review"),
                     lineup_options(),
                     bot_options(),
                     output_options(),
                     machine_options()}),
            {"review run-for-it threshold:15 optimal", "review gioul tuned spread --games 2k",
             "review gioul --record game.csv"},
            prepare_by_family};
}

}  // namespace dicelab::api
