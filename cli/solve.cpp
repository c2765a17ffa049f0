#include "analysis/race/exact.h"
#include "analysis/race/policy_file.h"
#include "analysis/results.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/report.h"
#include "cli/solve_bear_off.h"
#include "cli/summary.h"
#include "cli/terminal.h"
#include "sim/text.h"
#include "strategies/race/tabled.h"
#include "strategies/registry.h"

namespace dicelab::cli {
namespace {

/// The first seat is a stand-in until the response is known.
Lineup lineup_to_solve(Arguments arguments) {
    read_game(arguments);
    auto& operands = arguments.operands;
    if (const auto opponent = arguments.text("best-response")) {
        if (operands.size() > 1)
            throw InputError("--best-response names the opponent itself; leave out {}", quote(operands[1]));
        operands.insert(operands.end(), {"best-response=random", *opponent});
    }
    if (operands.size() == 1) operands.insert(operands.end(), {"optimal", "optimal"});
    return read_lineup(arguments);
}

const race::Matchup& race_of(const Prepared& prepared) {
    const auto* matchup = dynamic_cast<const race::Matchup*>(prepared.matchup.get());
    if (matchup == nullptr) {
        throw InputError(
            "--policy and --best-response are for games of stopping or rolling, such as run-for-it, not for {}",
            prepared.facts.game);
    }
    return *matchup;
}

struct Answer {
    ExactResult result;
    std::string remark{};
};

Answer respond(const Prepared& prepared, First first, OutputFile* policy) {
    const race::Matchup& matchup = race_of(prepared);
    race::require_solvable(matchup, prepared.facts.labels);
    const auto solution = race::Solution::best_response(matchup);
    if (policy != nullptr) race::write_policy(solution, *policy);
    const auto with_first_seat = [&](const std::shared_ptr<const race::Strategy>& strategy) {
        auto strategies = matchup.strategies();
        strategies[0] = strategy;
        return race::exact_result(matchup.rules(), matchup.start(), strategies, first);
    };
    const ExactResult result = with_first_seat(std::make_shared<race::Tabled>(solution.table(), matchup.rules()));
    const double own = with_first_seat(matchup.strategies()[1]).players[0].win_rate;
    return {result, fmt::format("{} can be exploited by {} percentage points: in the same seat it wins {}%.\n",
                                printable(prepared.facts.labels[1]), fixed(100 * (result.players[0].win_rate - own), 6),
                                fixed(100 * own, 6))};
}

Answer evaluate(const Prepared& prepared, First first, OutputFile* policy, Resources& resources) {
    if (policy != nullptr) {
        const auto solution = race::Solution::optimal(race_of(prepared).rules(), prepared.facts.players());
        if (solution.regret().positions > 0) resources.warn(describe(solution.regret()));
        race::write_policy(solution, *policy);
    }
    return {solve_matchup(prepared, first)};
}

Answer answer_to(const Arguments& arguments, const Prepared& prepared, OutputFile* policy, Resources& resources) {
    const First first = read_schedule(arguments).first;
    return arguments.has("best-response") ? respond(prepared, first, policy)
                                          : evaluate(prepared, first, policy, resources);
}

/// Solving is the only full check, and it is short.
Resources check(const Arguments& arguments) {
    Resources resources = read_resources(arguments);
    if (arguments.has("bear-off")) {
        check_bear_off(arguments);
    } else {
        OutputFile nowhere("/dev/null");
        answer_to(arguments, prepare(lineup_to_solve(arguments), resources),
                  arguments.has("policy") ? &nowhere : nullptr, resources);
    }
    return resources;
}

int solve(const Arguments& arguments) {
    if (arguments.has("bear-off")) return solve_bear_off(arguments);
    Outputs outputs(arguments, {"policy", "manifest"});
    const First first = read_schedule(arguments).first;
    Resources resources = read_resources(arguments);
    const Lineup lineup = lineup_to_solve(arguments);
    const Prepared prepared = prepare(lineup, resources);
    outputs.protect(resources);
    OutputFile* policy = arguments.has("policy") ? &outputs.open("policy") : nullptr;
    const Answer answer = answer_to(arguments, prepared, policy, resources);
    write_exact_results(answer.result, prepared.facts, first, outputs.open("output"));
    write_manifest({.plan = {.matchups = {{lineup}}, .schedule = {.first = first}},
                    .facts = {prepared.facts},
                    .digests = resources.digests(),
                    .progress = {{Tally(prepared.facts.players())}}},
                   arguments, outputs);
    outputs.commit();
    tell_warnings(resources);
    if (!arguments.has("quiet")) tell(describe_exact(answer.result, prepared.facts) + answer.remark);
    return kDone;
}

}  // namespace

Command solve_command() {
    return {
        "solve",
        "GAME [STRATEGY...]",
        "Work out exact win rates, points and length, with no dice rolled.\n"
        "Without strategies, everybody plays optimally.",
        combine({{{"policy", "FILE", "write the optimal policy, or the best response, as a table"},
                  {"best-response", "STRATEGY", "find the play that beats this strategy most often"},
                  {"bear-off", "SIDE", "Gioul: the mean rolls in which these checkers are borne off, such as '6:15'"}},
                 lineup_options(),
                 output_options(),
                 {manifest_option()}}),
        {"solve run-for-it threshold:10 optimal", "solve run-for-it --players 3 --policy optimal.csv",
         "solve run-for-it --best-response threshold:15", "solve gioul optimal spread --rule checkers=2",
         "solve gioul --bear-off '6:15'"},
        solve,
        nullptr,
        check};
}

}  // namespace dicelab::cli
