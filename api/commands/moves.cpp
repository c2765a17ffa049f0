#include "api/commands/commands.h"
#include "api/family.h"
#include "api/options.h"

namespace dicelab::api {

Command moves_command() {
    return {"moves",
            Command::Operands::game,
            "GAME --roll A-B",
            "List every distinct way in which a Gioul roll can be played.",
            combine({options_of_families("moves"), position_options(), output_options()}),
            {"moves gioul --from '24:15/24:15' --roll 5-5", "moves gul-bara --roll 6-1 --rule checkers=3"},
            prepare_for_some};
}

}  // namespace dicelab::api
