#include "cli/simulation.h"

#include "analysis/records/record.h"
#include "cli/driver.h"
#include "cli/options.h"
#include "cli/progress_bar.h"
#include "cli/report.h"
#include "sim/text.h"

namespace dicelab::cli {
namespace {

Shard read_shard(const Arguments& arguments, const Plan& plan) {
    const auto text = arguments.text("shard");
    if (!text) return {};
    if (plan.precision || plan.test) {
        throw InputError(
            "--shard cannot be used with {}, since shards cannot stop early together; give --games, or use dicelab-mpi",
            plan.test ? "compare" : "--precision");
    }
    if (has_random_seed(arguments))
        throw InputError("--shard cannot be used with --seed random, since all shards need one seed; give a number");
    const auto parts = split(*text, "/");
    if (parts.size() != 2) throw InputError("--shard is written I/N, such as 3/16, not {}", quote(*text));
    const int count = parse_whole("N in --shard I/N", parts[1], 1, kMostShards);
    return {parse_whole("I in --shard I/N", parts[0], 1, count), count};
}

std::string describe_engines(std::span<const Job> jobs, Isa isa) {
    const auto plain =
        std::count_if(jobs.begin(), jobs.end(), [&](const Job& job) { return !job.matchup->kernel(isa); });
    if (std::cmp_equal(plain, jobs.size())) return "the plain engine";
    if (plain == 0) return "--isa " + isa.name();
    return fmt::format("--isa {} (the plain engine for {} of {} matchups)", isa.name(), plain, jobs.size());
}

}  // namespace

Simulation::Simulation(std::string name, Plan plan, Arguments arguments, Resources resources)
    : study_{std::move(plan)},
      arguments_(std::move(arguments)),
      resources_(std::move(resources)),
      isa_(read_isa(arguments_)),
      outputs_(arguments_, kStudyFiles) {
    study_.name = std::move(name);
    study_.keep = {arguments_.has("convergence"), arguments_.has("distribution"), arguments_.has("games-out")};
    study_.shard = read_shard(arguments_, study_.plan);
    jobs_ = prepare_jobs(study_, resources_);
    resources_.release();
    tell_warnings(resources_);
}

void Simulation::spool_games(const std::string& path) {
    if (study_.keep.games) spool_.emplace(path, study_.spool);
}

void Simulation::sync() const {
    if (spool_) spool_->sync();
}

void Simulation::play(const std::function<void()>& after_block) {
    const GameLines lines(study_);
    if (study_.keep.games) outputs_.open("games-out").write(lines.header());
    // A checkpoint may keep more than this command asks for.
    for (Job& job : jobs_) job.keep = study_.keep;
    engines_ = describe_engines(jobs_, isa_);
    const Stopwatch stopwatch;
    ProgressBar bar(arguments_.has("quiet"));
    Ledger ledger(std::move(jobs_), study_.progress, isa_, [&](const Block& block, const BlockResult& result) {
        games_ += static_cast<double>(result.tally.games.sum);
        if (study_.keep.games) {
            const std::string text = lines.lines(block.job_index, result.games);
            spool_ ? spool_->append(block.job_index, text) : outputs_.open("games-out").write(text);
        }
        after_block();
        if (!bar.due()) return;
        const double done = static_cast<double>(block.job_index) +
                            share_done(study_, block.job_index, study_.progress[block.job_index].tally);
        bar.show(done / static_cast<double>(study_.facts.size()), rounded_count(games_) + " games");
    });
    arguments_.driver->play(
        ledger, {study_.plan, study_.keep, study_.digests, resources_.folder, resources_.bot_timeout,
                 arguments_.text("isa").value_or("auto"), arguments_.has("threads") ? read_threads(arguments_) : 0});
    seconds_ = stopwatch.seconds();
}

int Simulation::finish() {
    if (spool_) spool_->copy_to(outputs_.open("games-out"));
    const int code =
        arguments_.has("shard") ? report_part(study_, arguments_, outputs_) : report(study_, arguments_, outputs_);
    if (arguments_.has("quiet")) return code;
    if (games_ == 0) {
        tell("No game was left to play.\n");
    } else {
        tell(fmt::format("{} games in {}: {} games a second on {}, with {} and seed {}.\n",
                         with_commas(static_cast<std::uint64_t>(games_)), duration(seconds_),
                         rounded_count(games_ / seconds_), arguments_.driver->describe(read_threads(arguments_)),
                         engines_, study_.plan.schedule.seed));
    }
    return code;
}

}  // namespace dicelab::cli
