#include "cli/simulate.h"

#include "analysis/details.h"
#include "cli/options.h"
#include "cli/progress_bar.h"
#include "cli/report.h"
#include "sim/runner.h"
#include "sim/text.h"

namespace dicelab::cli {
namespace {

Options simulation_options() {
    return combine({size_options(),
                    lineup_options(),
                    dice_options(),
                    bot_options(),
                    output_options(),
                    detail_options(),
                    {{"games-out", "FILE", "write a row for each game, with the index that replay takes"}},
                    machine_options()});
}

int simulate(Plan plan, const Arguments& arguments) {
    const Isa isa = read_isa(arguments);
    const Keep keep{arguments.has("convergence"), arguments.has("distribution"), arguments.has("games-out")};
    Outputs outputs(arguments, {"distribution", "convergence", "games-out", "ratings"});
    Study study{std::move(plan)};
    Workshop workshop = read_workshop(arguments);
    std::vector<Job> jobs = prepare_jobs(study, keep, workshop);
    tell_warnings(workshop);
    workshop.release();

    const GameLines lines(study);
    if (keep.games) outputs.open("games-out").write(lines.header());
    const Stopwatch stopwatch;
    double games = 0;
    {
        ProgressBar bar(arguments.has("quiet"));
        Ledger ledger(std::move(jobs), study.progress, isa, [&](const Block& block, const BlockResult& result) {
            games += static_cast<double>(result.tally.games.sum);
            if (keep.games) outputs.open("games-out").write(lines.lines(block.job_index, result.games));
            if (!bar.due()) return;
            bar.show((static_cast<double>(block.job_index) + share_done(study, block.job_index)) /
                         static_cast<double>(study.facts.size()),
                     rounded_count(games) + " games");
        });
        play_all(ledger);
    }
    const double seconds = stopwatch.seconds();
    const int code = report(study, arguments, outputs);
    if (arguments.has("quiet")) return code;
    const int threads = read_threads(arguments);
    tell(fmt::format("{} games in {}: {} games a second on {} thread{} ({}), seed {}.\n",
                     with_commas(static_cast<std::uint64_t>(games)), duration(seconds), rounded_count(games / seconds),
                     threads, threads == 1 ? "" : "s", isa.name(), study.plan.schedule.seed));
    return code;
}

}  // namespace

Command simulating(Command command, Plan (*make_plan)(const Arguments&)) {
    command.options = combine({command.options, simulation_options()});
    command.run = [make_plan](const Arguments& arguments) { return simulate(make_plan(arguments), arguments); };
    return command;
}

}  // namespace dicelab::cli
