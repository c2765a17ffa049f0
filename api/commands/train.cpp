#include "api/commands/commands.h"
#include "api/family.h"
#include "api/options.h"

namespace dicelab::api {

Command train_command() {
    return {"train",
            Command::Operands::game,
            "GAME --save FILE",
            "Teach a network to play Gioul, by playing itself.\n"
            "An interrupted run is kept in FILE.checkpoint, and the same command goes on from there.",
            combine({options_of_families("train"), {kRule, kSeed, kQuiet}, machine_options()}),
            {"train gioul --games 1M --save mine.net --curve curve.csv",
             "train gioul --rule pass=none --start expert --games 200k --save no-passing.net"},
            prepare_for_some,
            nullptr,
            "The network learns by playing itself"};
}

}  // namespace dicelab::api
