#include "api/simulation/simulation.h"

#include "analysis/stored_runs/answers.h"
#include "analysis/stored_runs/record.h"
#include "api/frontend.h"
#include "api/options.h"
#include "api/simulation/study_files.h"
#include "api/summary/wording.h"
#include "base/stopwatch.h"
#include "base/supervision.h"
#include "base/text.h"

namespace dicelab::api {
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
    const auto plain = std::ranges::count_if(jobs, [&](const Job& job) { return !job.matchup->has_kernel(isa); });
    if (std::cmp_equal(plain, jobs.size())) return "the plain engine";
    if (plain == 0) return "--isa " + isa.name();
    return fmt::format("--isa {} (the plain engine for {} of {} matchups)", isa.name(), plain, jobs.size());
}

/// Returns a line on what keeps the first such matchup from the vector kernel, or nothing if the request does not.
std::string describe_obstacle(std::span<const Job> jobs, std::span<const MatchupFacts> facts, Isa isa) {
    for (std::size_t i = 0; !isa.is_scalar() && i < jobs.size(); ++i) {
        if (const std::optional<Obstacle> obstacle = jobs[i].matchup->obstacle()) {
            return fmt::format("The faster vector kernel cannot play this, because {}{}.\n",
                               obstacle->seat ? quote(facts[i].labels[*obstacle->seat]) + " " : "", obstacle->reason);
        }
    }
    return "";
}

}  // namespace

Simulation::Simulation(const Arguments& arguments, Plan plan, bool has_checkpoint)
    : study_{std::move(plan), arguments.study()}, arguments_(arguments), outputs_(arguments) {
    study_.keep = {arguments_.has("convergence"), arguments_.has("distribution"), arguments_.has("games-out")};
    study_.shard = reading("shard", [&] { return read_shard(arguments_, study_.plan); });
    jobs_ = prepare_jobs(study_, arguments_.resources());
    if (has_checkpoint || arguments_.has("shard")) study_.answers = sample_answers(study_.plan, arguments_.resources());
    if (arguments_.has("differences")) {
        for (const Job& job : jobs_) kept_.push_back(job.matchup);
    }
    arguments_.resources().release();
    arguments_.pass_on_warnings();
}

void Simulation::spool_games(const std::string& path) {
    if (study_.keep.games) spool_.emplace(path, study_.spool).close();
}

void Simulation::sync() const {
    if (spool_) spool_->sync();
}

Simulation::GameWriter Simulation::game_writer() {
    if (!study_.keep.games) return [](std::size_t /*matchup*/, std::span<const GameRecord> /*games*/) {};
    const GameLines lines(study_);
    if (!outputs_.goes_to_file("games-out")) {
        return [lines, rows = outputs_.rows("games-out")](std::size_t matchup, std::span<const GameRecord> games) {
            lines.write(matchup, games, rows);
        };
    }
    OutputFile& file = outputs_.file("games-out");
    file.write(lines.header());
    if (spool_) spool_->reopen();
    return [this, lines, &file](std::size_t matchup, std::span<const GameRecord> games) {
        const std::string text = lines.lines(matchup, games);
        if (spool_) {
            spool_->append(matchup, text);
        } else {
            file.write(text);
        }
    };
}

Briefing Simulation::briefing() const {
    const Resources& resources = arguments_.resources();
    const Call::Machine& machine = arguments_.call().machine;
    return {study_.plan,      study_.keep,           study_.digests, resources.files.folder, resources.bots.timeout,
            machine.isa_name, machine.chosen_threads};
}

void Simulation::play(const std::function<void()>& after_block) {
    Call& call = arguments_.call();
    const GameWriter write_games = game_writer();
    if (study_.is_finished()) return jobs_.clear();
    // A checkpoint may keep more than this command asks for.
    for (Job& job : jobs_) job.keep = study_.keep;
    engines_ = describe_engines(jobs_, call.machine.isa);
    obstacle_ = describe_obstacle(jobs_, study_.facts, call.machine.isa);
    const Stopwatch stopwatch;
    Phase phase("playing", study_.facts.size());
    Ledger ledger(
        std::move(jobs_), study_.progress, call.machine.isa, [&](const Block& block, const BlockResult& result) {
            const std::size_t matchup = block.job_index;
            games_ += static_cast<double>(result.tally.games.sum);
            write_games(matchup, result.games);
            after_block();
            if (!phase.due()) return;
            phase.report(static_cast<double>(matchup) + share_done(study_, matchup, study_.progress[matchup].tally),
                         rounded_count(games_) + " games");
        });
    call.executor().play(ledger, [this] { return briefing(); });
    seconds_ = stopwatch.seconds();
}

void Simulation::finish() {
    if (spool_) {
        spool_->copy_to(outputs_.file("games-out"));
        spool_->close();
    }
    if (arguments_.has("shard")) {
        deliver_part(study_, arguments_, outputs_);
    } else {
        deliver(study_, std::exchange(kept_, {}), arguments_, outputs_);
    }
    Call& call = arguments_.call();

    if (games_ == 0) return call.remark("No game was left to play.\n");
    call.remark(fmt::format("{} games in {}: {} games a second on {}, with {} and seed {}.\n{}",
                            with_commas(static_cast<std::uint64_t>(games_)), duration(seconds_),
                            rounded_count(games_ / seconds_), call.executor().describe(call.machine.threads()),
                            engines_, study_.plan.schedule.seed, obstacle_));
}

}  // namespace dicelab::api
