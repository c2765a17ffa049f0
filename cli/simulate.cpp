#include "cli/simulate.h"

#include "cli/campaign.h"
#include "cli/options.h"
#include "cli/report.h"

namespace dicelab::cli {

Option checkpoint_option() {
    return {"checkpoint", "FILE", "save progress here; the same command resumes, and more --games extends"};
}

Command simulating(Command command, Plan (*make_plan)(const Arguments&)) {
    command.options = combine({command.options,
                               size_options(),
                               lineup_options(),
                               dice_options(),
                               bot_options(),
                               output_options(),
                               detail_options(),
                               {{"games-out", "FILE", "write a row for each game, with the index that replay takes"},
                                manifest_option(),
                                checkpoint_option(),
                                {"shard", "I/N", "play only share I of N, and write a part for merge"}},
                               machine_options()});
    command.plan = make_plan;
    command.run = [make_plan](const Arguments& arguments) {
        Plan plan = make_plan(arguments);
        Campaign campaign(arguments.text("checkpoint"));
        campaign.add("", std::move(plan), arguments, read_resources(arguments));
        return campaign.play();
    };
    return command;
}

}  // namespace dicelab::cli
