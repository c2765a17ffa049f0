#include "sim/runner.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>
#include <fstream>

namespace dicelab {
namespace {

/// In cores, from cgroup v2 or v1; 0 without a quota. oneTBB does not look at it.
double cpu_quota() {
    double quota = 0;
    double period = 0;
    if (!(std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period)) {
        std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_quota_us") >> quota;
        std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_period_us") >> period;
    }
    return quota > 0 && period > 0 ? quota / period : 0;
}

}  // namespace

int available_threads() {
    const int cores = std::min(tbb::info::default_concurrency(), kMostThreads);
    const double quota = cpu_quota();
    return quota > 0 ? static_cast<int>(std::min<double>(cores, std::ceil(quota))) : cores;
}

void with_threads(int threads, const std::function<void()>& work) {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    tbb::task_arena(threads).execute(work);
}

void play_all(Ledger& ledger) {
    using Played = std::pair<Block, BlockResult>;
    // Spare blocks let threads go on while an earlier block, which must be entered first, is still being played.
    const auto in_flight = 2 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()) + 6;
    const auto deal = [&](tbb::flow_control& control) {
        std::optional<Block> block = ledger.next_block();
        if (!block) control.stop();
        return block.value_or(Block{});
    };
    const auto play = [&](const Block& block) {
        return Played(block, play_block(*block.job, block.sets, ledger.isa()));
    };
    const auto enter = [&](const Played& played) { ledger.enter(played.first, played.second); };
    tbb::parallel_pipeline(in_flight, tbb::make_filter<void, Block>(tbb::filter_mode::serial_in_order, deal) &
                                          tbb::make_filter<Block, Played>(tbb::filter_mode::parallel, play) &
                                          tbb::make_filter<Played, void>(tbb::filter_mode::serial_in_order, enter));
}

std::vector<Progress> play_all(std::vector<Job> jobs, Isa isa) {
    std::vector<Progress> progress;
    progress.reserve(jobs.size());
    for (const Job& job : jobs) progress.push_back({Tally(job.matchup ? job.matchup->players() : 0)});
    Ledger ledger(std::move(jobs), progress, isa);
    play_all(ledger);
    return progress;
}

}  // namespace dicelab
