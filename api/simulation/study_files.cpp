#include "api/simulation/study_files.h"

#include "analysis/details.h"
#include "analysis/differences.h"
#include "analysis/equilibrium.h"
#include "analysis/results.h"
#include "analysis/stored_runs/record.h"
#include "api/summary/summary.h"

namespace dicelab::api {
namespace {

// Each of these two writes the tables that are its own, and returns the summary.

std::string rank(const Study& study, std::span<const std::shared_ptr<const Matchup>> matchups,
                 const Arguments& arguments, Outputs& outputs) {
    SweepRanking ranking = rank_sweep(study);
    if (arguments.has("differences")) {
        const auto differences = sweep_differences(study, matchups, ranking, arguments.call().machine.isa);
        write_differences(study, ranking, differences, outputs.rows("differences"));
    }
    return describe_sweep(study, ranking, arguments.has("differences"));
}

std::string rate(const Study& study, const Arguments& arguments, Outputs& outputs) {
    std::string summary;
    if (arguments.has("ratings") || arguments.call().wants_findings()) {
        const std::vector<Rating> ratings = rate_entrants(study);
        if (arguments.has("ratings")) write_ratings(study, ratings, outputs.rows("ratings"));
        summary = describe_tournament(study, ratings);
    }
    if (!arguments.has("equilibrium")) return summary;
    const Equilibrium equilibrium = find_equilibrium(study);
    write_equilibrium(study, equilibrium, outputs.rows("equilibrium"));
    return summary + describe_equilibrium(study, equilibrium);
}

}  // namespace

Options detail_options() {
    return {table_option("distribution", "write how often each length, final score and margin came up"),
            table_option("convergence", "write the estimates and their intervals as games accumulate")};
}

Option ratings_option() { return table_option("ratings", "write the entrants' ratings on the Elo scale"); }

Option equilibrium_option() {
    return table_option("equilibrium", "write the mix of the entrants that none of them beats");
}

Option differences_option() {
    return table_option("differences", "write each value's gap to the best, on the same dice");
}

void require_differences(const Plan& plan) {
    if (!plan.is_sweep() || placeholders(plan.matchups[0].roles[subject_of(plan)]).empty()) {
        throw InputError(
            "--differences needs a sweep with a {{name}} in a strategy; a rule or a position has no best value")
            .about("differences");
    }
    const std::vector<std::string>& roles = plan.matchups[0].roles;
    if (roles.size() > 1 && std::cmp_equal(std::count(roles.begin(), roles.end(), roles[0]), roles.size()))
        throw InputError(
            "--differences needs an opponent that stays the same; here the varied strategy is in every seat")
            .about("differences");
    for (const std::string& name : plan.varied) {
        if (find_name(name, difference_columns()))
            throw InputError("{} is a column of --differences, so it cannot be a varied name; choose another",
                             quote(name))
                .about("vary");
    }
}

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
    for (const char* option : {"distribution", "convergence", "ratings", "equilibrium", "differences"}) {
        if (arguments.has(option))
            call.warn(fmt::format("a shard writes no --{0}; the part holds what 'merge --{0}' needs", option));
    }
    call.tell(
        fmt::format("This is part {} of {}; 'dicelab merge' joins them.\n", study.shard.index, study.shard.count));
}

void write_tables(const Study& study, const Arguments& arguments, Outputs& outputs) {
    if (arguments.has("distribution")) write_distribution(study, outputs.rows("distribution"));
    if (arguments.has("convergence")) write_convergence(study, outputs.rows("convergence"));
    write_manifest(study, outputs);
    write_results(study, outputs.rows("output"));
    outputs.commit();

    if (study.plan.test) {
        const Verdict verdict = verdict_of(study, 0);
        Result& result = arguments.call().result;
        result.verdict = study.plan.test->name(verdict);
        result.expectation = verdict == Verdict::holds   ? Result::Expectation::holds
                             : verdict == Verdict::fails ? Result::Expectation::fails
                                                         : Result::Expectation::undecided;
    }
}

void deliver(const Study& study, std::span<const std::shared_ptr<const Matchup>> matchups, const Arguments& arguments,
             Outputs& outputs) {
    Call& call = arguments.call();
    const Plan& plan = study.plan;
    const bool is_heard = call.wants_findings();
    std::string findings;
    if (plan.is_sweep() && (is_heard || arguments.has("differences")))
        findings = rank(study, matchups, arguments, outputs);
    if (plan.is_tournament()) findings = rate(study, arguments, outputs);
    write_tables(study, arguments, outputs);
    if (!is_heard) return;
    call.tell(!findings.empty() ? findings : plan.has_rival() ? describe_rivals(study) : describe_matchup(study));
}

}  // namespace dicelab::api
