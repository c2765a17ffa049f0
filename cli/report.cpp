#include "cli/report.h"

#include "analysis/details.h"
#include "analysis/ratings.h"
#include "analysis/records/record.h"
#include "analysis/results.h"
#include "cli/summary.h"
#include "cli/terminal.h"

namespace dicelab::cli {

Options detail_options() {
    return {{"distribution", "FILE", "write how often each length, final score and margin came up"},
            {"convergence", "FILE", "write the estimates and their intervals as games accumulate"}};
}

Option ratings_option() { return {"ratings", "FILE", "write the entrants' ratings on the Elo scale"}; }

Option manifest_option() { return {"manifest", "FILE", "write a JSON record of what made the result"}; }

void write_manifest(const Study& study, const Arguments& arguments, Outputs& outputs) {
    if (arguments.has("manifest")) outputs.open("manifest").write(encode_record(RecordKind::manifest, study));
}

int report_part(const Study& study, const Arguments& arguments, Outputs& outputs) {
    write_manifest(study, arguments, outputs);
    outputs.open("output").write(encode_record(RecordKind::part, study));
    outputs.commit();
    for (const char* option : {"distribution", "convergence", "ratings"}) {
        if (arguments.has(option))
            tell(fmt::format("dicelab: warning: a shard writes no --{0}; the part holds what 'merge --{0}' needs\n",
                             option));
    }
    if (!arguments.has("quiet"))
        tell(fmt::format("This is part {} of {}; 'dicelab merge' joins them.\n", study.shard.index, study.shard.count));
    return kDone;
}

int report(const Study& study, const Arguments& arguments, Outputs& outputs) {
    if (arguments.has("distribution")) write_distribution(study, outputs.open("distribution"));
    if (arguments.has("convergence")) write_convergence(study, outputs.open("convergence"));
    if (arguments.has("ratings")) write_ratings(study, outputs.open("ratings"));
    write_manifest(study, arguments, outputs);
    write_results(study, outputs.open("output"));
    outputs.commit();
    const Plan& plan = study.plan;
    if (!arguments.has("quiet")) {
        tell(plan.is_sweep()        ? describe_sweep(study)
             : plan.is_tournament() ? describe_tournament(study)
                                    : describe_matchup(study));
    }
    const Verdict verdict = plan.test ? verdict_of(study, 0) : Verdict::holds;
    return verdict == Verdict::holds ? kDone : verdict == Verdict::fails ? kExpectationFails : kUndecided;
}

}  // namespace dicelab::cli
