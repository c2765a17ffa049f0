#include "api/exact_study.h"

#include "analysis/results.h"
#include "api/options.h"
#include "api/simulation/study_files.h"
#include "api/summary/summary.h"
#include "strategies/registry.h"

namespace dicelab::api {
namespace {

Lineup lineup_to_solve(Arguments arguments) {
    auto& strategies = arguments.strategies;
    if (const auto opponent = arguments.text("best-response")) {
        if (!strategies.empty()) {
            throw InputError("--best-response names the opponent itself; leave out {}", quote(strategies[0]))
                .about("best-response");
        }
        if (arguments.has("players") && read_players(arguments) == 1)
            throw InputError("one who plays alone has nobody to respond to").about("best-response");
        strategies = {"best-response=random", *opponent};
    }
    return read_lineup(optimal_unless_named(arguments));
}

}  // namespace

Arguments optimal_unless_named(Arguments arguments) {
    if (arguments.strategies.empty()) arguments.strategies.assign(arguments.has("players") ? 1 : 2, "optimal");
    return arguments;
}

Options policy_options() {
    return {table_option("policy", "write the optimal policy, or the best response, as a table"),
            {"best-response", "STRATEGY", "find the play that beats this strategy most often"}};
}

ExactStudy::ExactStudy(const Arguments& arguments)
    : arguments_(arguments),
      outputs_(arguments),
      first_(read_first(arguments)),
      lineup_(lineup_to_solve(arguments)),
      prepared_(prepare(lineup_, arguments.resources())) {}

std::string ExactStudy::describe_exploitation(const ExactResult& response, double own) const {
    return fmt::format("{} can be exploited by {} percentage points: in the same seat it wins {}%.\n",
                       printable(prepared_.facts.labels[1]), fixed(100 * (response.players[0].win_rate - own), 6),
                       fixed(100 * own, 6));
}

void ExactStudy::deliver(const ExactResult& result, const std::string& remark) {
    write_exact_results(result, prepared_.facts, first_, outputs_.rows("output"));
    write_manifest({.plan = {.matchups = {{lineup_}}, .schedule = {.first = first_}},
                    .facts = {prepared_.facts},
                    .digests = arguments_.resources().files.digests(),
                    .progress = {{Tally(prepared_.facts.players())}}},
                   outputs_);
    outputs_.commit();
    arguments_.pass_on_warnings();
    arguments_.call().tell(describe_exact(result, prepared_.facts) + remark);
}

}  // namespace dicelab::api
