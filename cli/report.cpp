#include "cli/report.h"

#include "analysis/details.h"
#include "analysis/ratings.h"
#include "analysis/results.h"
#include "cli/summary.h"
#include "cli/terminal.h"

namespace dicelab::cli {

Options detail_options() {
    return {{"distribution", "FILE", "write how often each length, final score and margin came up"},
            {"convergence", "FILE", "write the estimates and their intervals as games accumulate"}};
}

Option ratings_option() { return {"ratings", "FILE", "write the entrants' ratings on the Elo scale"}; }

int report(const Study& study, const Arguments& arguments, Outputs& outputs) {
    if (arguments.has("distribution")) write_distribution(study, outputs.open("distribution"));
    if (arguments.has("convergence")) write_convergence(study, outputs.open("convergence"));
    if (arguments.has("ratings")) write_ratings(study, outputs.open("ratings"));
    write_results(study, outputs.open("output"));
    outputs.commit();
    const Plan& plan = study.plan;
    if (!arguments.has("quiet")) {
        tell(plan.is_sweep()        ? describe_sweep(study)
             : plan.is_tournament() ? describe_tournament(study)
                                    : describe_matchup(study));
    }
    const Verdict verdict = plan.test ? plan.test->verdict(study.estimates(0)) : Verdict::holds;
    return verdict == Verdict::holds ? kDone : verdict == Verdict::fails ? kExpectationFails : kUndecided;
}

}  // namespace dicelab::cli
