#include "sim/ledger.h"

#include <algorithm>
#include <utility>

namespace dicelab {
namespace {

constexpr std::uint64_t kMostGrowth = 16;

/// Returns the most sets in a block. That bounds the memory of blocks in flight when every game is kept.
std::uint64_t largest_block(const Job& job) {
    constexpr std::uint64_t kMostKeptGames = 2048;
    if (!job.keep.games) return kMostGames;
    const int games_in_set = job.schedule.rotations(job.matchup->players()) * std::max(1, 2 * job.schedule.match_to);
    return std::max<std::uint64_t>(1, kMostKeptGames / games_in_set);
}

void require_fit(const Job& job, const Progress& progress) {
    if (!job.matchup) throw InputError("a job has no matchup");
    job.schedule.require_fit(job.matchup->players());
    if (std::cmp_not_equal(progress.tally.players.size(), job.matchup->players()))
        throw InputError("a tally for {} players cannot count the games of {}", progress.tally.players.size(),
                         job.matchup->players());
}

bool has_looks(const Job& job) { return job.stops_early || job.keep.looks; }

}  // namespace

Ledger::Ledger(std::vector<Job> jobs, std::span<Progress> progress, Isa isa, Listener listener)
    : progress_(progress), isa_(isa), listener_(std::move(listener)) {
    if (progress.size() != jobs.size())
        throw InputError("{} jobs need as many entries of progress, not {}", jobs.size(), progress.size());
    for (std::size_t i = 0; i < jobs.size(); ++i) require_fit(jobs[i], progress[i]);
    for (Job& job : jobs) jobs_.push_back(std::make_shared<const Job>(std::move(job)));
    begin_job();
}

void Ledger::begin_job() {
    if (current_ == jobs_.size()) return;
    const Job& job = *jobs_[current_];
    next_set_ = job.sets.begin + progress_[current_].tally.sets;
    seconds_per_set_ = 0;
    block_size_ = job.matchup->has_kernel(isa_) ? kBatchSize : 1;
}

std::optional<Block> Ledger::next_block() {
    const std::lock_guard lock(mutex_);
    while (current_ < jobs_.size()) {
        const Job& job = *jobs_[current_];
        if (next_set_ < job.sets.end && !progress_[current_].stopped_early) {
            std::uint64_t end = std::min(job.sets.end, next_set_ + std::min(block_size_, largest_block(job)));
            if (has_looks(job)) end = std::min(end, next_look(next_set_));
            const SetRange sets{std::exchange(next_set_, end), end};
            return Block{current_, jobs_[current_], sets, seconds_per_set_ * static_cast<double>(sets.size())};
        }
        // A finished job lets go of its strategies, and so of their tables and processes.
        jobs_[current_++].reset();
        begin_job();
    }
    return std::nullopt;
}

void Ledger::enter(const Block& block, const BlockResult& result) {
    Progress& progress = progress_[block.job_index];
    if (progress.stopped_early) return;
    const Job& job = *block.job;
    {
        const std::lock_guard lock(mutex_);
        progress.tally += result.tally;
        progress.histograms += result.histograms;
        if (has_looks(job) && block.sets.end == next_look(block.sets.begin)) {
            if (job.keep.looks) progress.looks.push_back(progress.tally);
            progress.stopped_early = job.stops_early && job.stops_early(progress.tally);
        }
        if (block.job_index == current_) {
            seconds_per_set_ = result.seconds / static_cast<double>(block.sets.size());
            const double growth = std::min<double>(kMostGrowth, block_seconds_ / std::max(result.seconds, 1e-9));
            const auto size = static_cast<std::uint64_t>(growth * static_cast<double>(block.sets.size()));
            block_size_ = size > kBatchSize ? size / kBatchSize * kBatchSize : std::max<std::uint64_t>(size, 1);
        }
    }
    if (listener_) listener_(block, result);
}

}  // namespace dicelab
