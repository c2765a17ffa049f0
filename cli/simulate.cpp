#include "cli/simulate.h"

#include "analysis/results.h"
#include "cli/options.h"
#include "cli/progress_bar.h"
#include "cli/summary.h"
#include "sim/interrupt.h"
#include "sim/runner.h"
#include "sim/text.h"

namespace dicelab::cli {

int simulate(Plan plan, const Arguments& arguments) {
    const Isa isa = read_isa(arguments);
    Study study{std::move(plan)};
    Workshop workshop;
    std::vector<Job> jobs = prepare_jobs(study, {}, workshop);
    OutputFile output(read_output(arguments));
    tell_warnings(workshop);

    const Stopwatch stopwatch;
    std::uint64_t games = 0;
    {
        ProgressBar bar(arguments.has("quiet"));
        Ledger ledger(std::move(jobs), study.progress, isa, [&](const Block& block, const BlockResult& result) {
            games += static_cast<std::uint64_t>(result.tally.games.sum);
            bar.show(static_cast<double>(block.sets.end) / static_cast<double>(block.job->sets.end),
                     rounded_count(static_cast<double>(games)) + " games");
        });
        play_all(ledger);
    }
    const double seconds = stopwatch.seconds();
    throw_if_interrupted();
    write_results(study, output);
    output.commit();
    if (arguments.has("quiet")) return kDone;
    const int threads = read_threads(arguments);
    tell(describe_matchup(study, 0) + fmt::format("{} games in {}: {} games a second on {} thread{} ({}), seed {}.\n",
                                                  with_commas(games), duration(seconds),
                                                  rounded_count(static_cast<double>(games) / seconds), threads,
                                                  threads == 1 ? "" : "s", isa.name(), study.plan.schedule.seed));
    return kDone;
}

}  // namespace dicelab::cli
