#include "api/play/study_files.h"

#include "analysis/details.h"
#include "analysis/records/record.h"
#include "analysis/results.h"
#include "api/summary/summary.h"

namespace dicelab::api {

Options detail_options() {
    return {table_option("distribution", "write how often each length, final score and margin came up"),
            table_option("convergence", "write the estimates and their intervals as games accumulate")};
}

Option ratings_option() { return table_option("ratings", "write the entrants' ratings on the Elo scale"); }

void write_manifest(const Study& study, Outputs& outputs) {
    if (outputs.goes_to_file("manifest"))
        write_record(RecordKind::manifest, std::array{&study}, outputs.file("manifest"));
}

void deliver_part(const Study& study, const Arguments& arguments, Outputs& outputs) {
    write_manifest(study, outputs);
    if (outputs.goes_to_file("output")) {
        write_record(RecordKind::part, std::array{&study}, outputs.file("output"));
    } else {
        outputs.write_text(encode_record(RecordKind::part, study));
    }
    outputs.commit();
    Call& call = arguments.call();
    for (const char* option : {"distribution", "convergence", "ratings"}) {
        if (arguments.has(option))
            call.warn(fmt::format("a shard writes no --{0}; the part holds what 'merge --{0}' needs", option));
    }
    call.tell(
        fmt::format("This is part {} of {}; 'dicelab merge' joins them.\n", study.shard.index, study.shard.count));
}

void deliver(const Study& study, const Arguments& arguments, Outputs& outputs) {
    Call& call = arguments.call();
    const Plan& plan = study.plan;
    const bool is_rated = plan.is_tournament() && (arguments.has("ratings") || !call.is_quiet);
    const std::vector<Rating> ratings = is_rated ? rate_entrants(study) : std::vector<Rating>{};
    if (arguments.has("distribution")) write_distribution(study, outputs.rows("distribution"));
    if (arguments.has("convergence")) write_convergence(study, outputs.rows("convergence"));
    if (arguments.has("ratings")) write_ratings(study, ratings, outputs.rows("ratings"));
    write_manifest(study, outputs);
    write_results(study, outputs.rows("output"));
    outputs.commit();
    if (plan.test) call.result.verdict = plan.test->name(verdict_of(study, 0));
    if (call.is_quiet) return;
    call.tell(plan.is_sweep()        ? describe_sweep(study)
              : plan.is_tournament() ? describe_tournament(study, ratings)
                                     : describe_matchup(study));
}

}  // namespace dicelab::api
