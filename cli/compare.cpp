#include "cli/commands.h"
#include "cli/options.h"
#include "cli/simulate.h"
#include "sim/text.h"

namespace dicelab::cli {
namespace {

Plan plan_comparison(const Arguments& arguments) {
    SequentialTest test;
    test.metric = read_metric(arguments);
    test.expectation = static_cast<Expectation>(
        require_name("--expect", arguments.text("expect").value_or("better"), kExpectationNames));
    constexpr double kWidestPointsMargin = 100'000;
    if (const auto text = arguments.text("margin")) {
        test.margin = parse_real("--margin", *text, 0, test.metric == Metric::points ? kWidestPointsMargin : 0.5);
    }
    if (const auto text = arguments.text("alpha")) test.alpha = parse_real("--alpha", *text, 0, 0.5);
    if (const auto text = arguments.text("beta")) test.beta = parse_real("--beta", *text, 0, 0.5);
    Plan plan = read_plan(arguments, test);
    plan.matchups = {{read_lineup(arguments)}};
    if (const std::size_t players = plan.matchups[0].lineup.strategies.size(); players != 2) {
        throw InputError("compare takes 2 players, not {}; use run or tournament for more", players);
    }
    return plan;
}

}  // namespace

Command compare_command() {
    return simulating(
        {"compare",
         "GAME NEW OLD",
         "Play until it is clear whether the first strategy is better.\n"
         "There is no cap unless --games is given. Exits 0 if the expectation holds, 3 if it does not, and 4\n"
         "if it is undecided at the cap.",
         {{"expect", "WHAT", "better (default): a lead of the margin, against none; or not-worse"},
          {"metric", "NAME", "win-rate (default) or points"},
          {"margin", "D", "the smallest difference that matters (default 0.005)"},
          {"alpha", "A", "the chance of wrongly accepting the expectation (default 0.05)"},
          {"beta", "B", "the chance of wrongly rejecting it (default 0.05)"}},
         {"compare run-for-it optimal threshold:15", "compare gioul spread rear --expect not-worse --metric points"}},
        plan_comparison);
}

}  // namespace dicelab::cli
