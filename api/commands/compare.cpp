#include "api/commands/commands.h"
#include "api/options.h"
#include "api/simulation/campaign.h"
#include "base/text.h"

namespace dicelab::api {
namespace {

const auto kExpect = named_option<Expectation>(
    {"expect", "WHAT", "better: a lead of the margin, against none; or not-worse", "better"}, kExpectationNames);
const auto kMargin = real_option(
    {"margin", "D", "the smallest difference that matters", fmt::format("{}", SequentialTest().margin)}, 0, 100'000);
const auto kAlpha = real_option(
    {"alpha", "A", "the chance of wrongly accepting the expectation", fmt::format("{}", SequentialTest().alpha)}, 0,
    0.5);
const auto kBeta =
    real_option({"beta", "B", "the chance of wrongly rejecting it", fmt::format("{}", SequentialTest().beta)}, 0, 0.5);

/// Returns a table for each of the two strategies, with the same opponents.
std::vector<MatchupPlan> tables_against(const Arguments& arguments, const Plan& plan) {
    if (arguments.strategies.size() != 2) {
        throw InputError("compare takes 2 strategies before --against, not {}", arguments.strategies.size())
            .about("strategies");
    }
    if (plan.schedule.match_to > 0 && plan.test.value().metric == Metric::points)
        throw InputError("with --against, matches are compared by win rate; leave out --metric points").about("metric");
    std::vector<MatchupPlan> tables;
    for (const std::string& strategy : arguments.strategies) {
        Arguments table = arguments;
        table.strategies = arguments.list("against");
        table.strategies.insert(table.strategies.begin(), strategy);
        tables.push_back({read_lineup(table)});
    }
    return tables;
}

Plan plan_comparison(const Arguments& arguments) {
    const SequentialTest test{arguments[kMetric], arguments[kExpect], arguments[kMargin], arguments[kAlpha],
                              arguments[kBeta]};
    if (test.metric == Metric::win_rate && test.margin >= 0.5)
        throw InputError("--margin of a win rate must be below 0.5, not {}", test.margin).about("margin");
    Plan plan = read_plan(arguments, test);
    if (arguments.has("against")) {
        plan.matchups = tables_against(arguments, plan);
        return plan;
    }
    plan.matchups = {{read_lineup(arguments)}};
    // With a fixed starter it would measure the first move and the position, so each strategy plays both sides.
    if (plan.schedule.first == First::listed) {
        plan.was_asked_as_listed = true;
        plan.schedule.first = First::rotate;
        plan.schedule.paired = !arguments.has("unpaired");
    }
    if (const std::size_t players = plan.matchups[0].lineup.strategies.size(); players != 2) {
        throw InputError("compare takes 2 players, not {}; for a larger table, name the opponents with --against",
                         players)
            .about("strategies");
    }
    return plan;
}

}  // namespace

Command compare_command() {
    return simulating(
        {"compare",
         Command::Operands::game_and_strategies,
         "GAME NEW OLD",
         "Play until it is clear whether the first strategy is better.\n"
         "There is no cap unless --games is given. Exits 0 if the expectation holds, 3 if it does not, and 4\n"
         "if it is undecided at the cap.",
         {{"against", "STRATEGY...", "seat each of the two with these opponents, on the same dice", "",
           Option::Takes::several},
          kExpect,
          kMetric,
          kMargin,
          kAlpha,
          kBeta},
         {"compare run-for-it optimal threshold:15",
          "compare run-for-it threshold:15 threshold:10 --against optimal --players 3",
          "compare gioul spread rear --expect not-worse --metric points"}},
        plan_comparison);
}

}  // namespace dicelab::api
