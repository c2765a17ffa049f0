#include "api/commands/commands.h"
#include "api/families.h"
#include "api/options.h"

namespace dicelab::api {

Command advise_command() {
    return {"advise",
            Command::Operands::game,
            "GAME",
            "Say what to do in a position, and what each choice is worth.",
            combine({options_of_families("advise"), position_options(), output_options(), machine_options()}),
            {"advise run-for-it --from 35,60 --run 3", "advise gioul --from '24:15/24:15' --roll 6-1",
             "advise gioul --from '24:13 18 13/24:14 11' --passed '5 6 6 6 6'"},
            prepare_by_family};
}

}  // namespace dicelab::api
