#include "analysis/records/merge.h"

#include "cli/commands.h"
#include "cli/options.h"
#include "cli/report.h"
#include "cli/simulation.h"

namespace dicelab::cli {
namespace {

int merge(const Arguments& arguments) {
    Outputs outputs(arguments, kStudyFiles);
    const Study study = merge_parts(arguments.operands);
    for (const std::string& part : arguments.operands) outputs.protect(part);
    for (const auto& [option, kept] :
         {std::pair{"convergence", study.keep.looks}, {"distribution", study.keep.distribution}}) {
        if (arguments.has(option) && !kept)
            throw InputError("--{0} needs parts that were all played with --{0}", option);
    }
    if (arguments.has("ratings") && !study.plan.is_tournament())
        throw InputError("--ratings needs the parts of a tournament");
    return report(study, arguments, outputs);
}

}  // namespace

Command merge_command() {
    return {"merge",
            "PART...",
            "Join the parts that --shard wrote into the result of the whole run.",
            combine({output_options(), detail_options(), {ratings_option(), manifest_option()}}),
            {"merge part*.json -o results.csv"},
            merge};
}

}  // namespace dicelab::cli
