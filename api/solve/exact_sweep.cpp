#include "api/solve/exact_sweep.h"

#include "analysis/results.h"
#include "analysis/sweep.h"
#include "api/family.h"
#include "api/grid.h"
#include "api/options.h"
#include "api/outputs.h"
#include "api/summary/wording.h"
#include "base/supervision.h"
#include "strategies/registry.h"

namespace dicelab::api {
namespace {

class ExactSweep {
  public:
    /// Only solving shows whether a matchup can be solved, so that is part of the check.
    explicit ExactSweep(const Arguments& arguments) : arguments_(optimal_unless_named(arguments)), outputs_(arguments) {
        for (const Option& option : combine({options_of_families("solve"), {kManifest}}))
            arguments.exclude(option.name, "vary", "it is about a single matchup");
        arguments.exclude("distribution", "vary", "it is about a single matchup");
        Plan& plan = study_.plan;
        plan.schedule.first = read_first(arguments);
        arguments_.game();
        add_grid(arguments_, result_columns(), plan);
        Resources& resources = arguments.resources();
        Phase phase("solving", plan.matchups.size());
        for (const MatchupPlan& cell : plan.matchups) {
            phase.at(results_.size());
            // Solutions are large, so only those that the next matchup may share are kept.
            if (!results_.empty() && !is_same_game(cell.lineup, plan.matchups[results_.size() - 1].lineup))
                resources.cache.clear();
            const Prepared prepared = prepare(cell.lineup, resources);
            check_varied_names(plan, prepared.facts);
            results_.push_back(reading("strategies", [&] {
                return family_of(arguments).analysis().solve(prepared, {plan.schedule.first}, resources).result;
            }));
            study_.facts.push_back(prepared.facts);
        }
        resources.release();
    }

    void run() {
        write_exact_sweep(study_, results_, outputs_.rows("output"));
        outputs_.commit();
        arguments_.pass_on_warnings();
        arguments_.call().tell(summary());
    }

  private:
    static bool is_same_game(const Lineup& a, const Lineup& b) {
        return a.rules == b.rules && a.strategies.size() == b.strategies.size();
    }

    std::string summary() const {
        constexpr std::size_t kMostShown = 20;
        const Plan& plan = study_.plan;
        const int subject = subject_of(plan);
        std::vector<std::vector<std::string>> table{{"", "games won", "points a game", "first mover wins", "turns"}};
        for (std::size_t matchup = 0; matchup < std::min(results_.size(), kMostShown); ++matchup) {
            const ExactResult& result = results_[matchup];
            const ExactPlayer& player = result.players[subject];
            table.push_back({describe_values(plan, matchup), fixed(100 * player.win_rate, 4) + "%",
                             fixed(player.mean_points, 4), fixed(100 * result.first_mover_win_rate, 4) + "%",
                             fixed(result.mean_turns, 4)});
        }
        // Equal players who take turns to start win equal shares.
        const auto has_equals = [](const MatchupFacts& facts) {
            return std::cmp_equal(std::ranges::count(facts.labels, facts.labels[0]), facts.players());
        };
        if (plan.schedule.first != First::listed && std::ranges::all_of(study_.facts, has_equals)) {
            for (auto& row : table) row.erase(row.begin() + 1);
        }
        return fmt::format("Exact results for player {}, {}:\n{}{}", subject + 1,
                           printable(plan.matchups[0].roles[subject]), columns(table),
                           results_.size() > kMostShown
                               ? fmt::format("The result has {} more settings.\n", results_.size() - kMostShown)
                               : "");
    }

    Arguments arguments_;
    Outputs outputs_;
    Study study_;
    std::vector<ExactResult> results_;
};

}  // namespace

Arguments optimal_unless_named(Arguments arguments) {
    if (arguments.strategies.empty())
        arguments.strategies.assign(arguments.has("players") ? 1 : arguments.game().info().usual_players(), "optimal");
    return arguments;
}

Task prepare_exact_sweep(const Arguments& arguments) { return prepare_as<ExactSweep>(arguments); }

}  // namespace dicelab::api
