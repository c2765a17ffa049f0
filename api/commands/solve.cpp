#include "analysis/details.h"
#include "analysis/results.h"
#include "api/commands/commands.h"
#include "api/family.h"
#include "api/grid.h"
#include "api/options.h"
#include "api/simulation/study_files.h"
#include "api/solve/exact_sweep.h"
#include "api/summary/summary.h"

namespace dicelab::api {
namespace {

/// With `--best-response`, the first seat holds a stand-in.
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

class Solving {
  public:
    /// Only solving shows whether a matchup can be solved, so that is part of the check.
    explicit Solving(const Arguments& arguments)
        : arguments_(arguments),
          outputs_(arguments),
          request_{read_first(arguments), arguments.has("best-response"), arguments.has("policy"),
                   arguments.list("slice"), arguments.has("distribution")},
          lineup_(lineup_to_solve(arguments)) {
        if (arguments.has("slice") && !arguments.has("policy"))
            throw InputError("--slice says which part --policy FILE writes; give that too").about("slice");
        const Prepared prepared = arguments.game().prepare(lineup_, arguments.resources());
        solved_ = family_of(arguments).analysis().solve(prepared, request_, arguments.resources());
        facts_ = prepared.facts;
        arguments.resources().release();
    }

    void run() {
        if (solved_.write_policy) solved_.write_policy(outputs_.rows("policy"));
        if (request_.finds_distribution)
            write_exact_distribution(solved_.distribution, facts_, outputs_.rows("distribution"));
        write_exact_results(solved_.result, facts_, request_.first, outputs_.rows("output"));
        write_manifest({.plan = {.matchups = {{lineup_}}, .schedule = {.first = request_.first}},
                        .facts = {facts_},
                        .digests = arguments_.resources().files.digests(),
                        .progress = {{Tally(facts_.players())}}},
                       outputs_);
        outputs_.commit();
        arguments_.pass_on_warnings();
        arguments_.call().tell(describe_exact(solved_.result, facts_) + describe_exploitation());
    }

  private:
    std::string describe_exploitation() const {
        if (!solved_.opponents_win_rate) return "";
        const double own = *solved_.opponents_win_rate;
        return fmt::format("{} can be exploited by {} percentage points: in the same seat it wins {}%.\n",
                           printable(facts_.labels[1]), fixed(100 * (solved_.result.players[0].win_rate - own), 6),
                           fixed(100 * own, 6));
    }

    Arguments arguments_;
    Outputs outputs_;
    SolveRequest request_;
    Lineup lineup_;
    MatchupFacts facts_;
    Solved solved_;
};

}  // namespace

Command solve_command() {
    return {"solve",
            Command::Operands::game_and_strategies,
            "GAME [STRATEGY...]",
            "Work out exact win rates, points and length, with no dice rolled.\n"
            "Without strategies, everybody plays optimally.",
            combine({options_of_families("solve"),
                     {table_option("distribution", "write the exact chance of each length, final score and margin"),
                      vary_option()},
                     lineup_options(),
                     output_options(),
                     {kManifest},
                     machine_options()}),
            {"solve run-for-it threshold:10 optimal", "solve run-for-it --players 3 --policy optimal.csv",
             "solve run-for-it --best-response threshold:15", "solve hog --rule 'target={n}' --vary n=20..100:20",
             "solve gioul optimal spread --rule checkers=2", "solve gioul --bear-off '6:15'"},
            [](const Arguments& arguments) {
                return arguments.has("vary") ? prepare_exact_sweep(arguments) : prepare_for_all<Solving>(arguments);
            }};
}

}  // namespace dicelab::api
