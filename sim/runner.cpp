#include "sim/runner.h"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include "base/parallel.h"

namespace dicelab {
namespace {

/// A block has three stages: it is dealt and entered one at a time and in order, and played by any thread. The locks
/// are never waited for; like the atomics of a Fork, they show ThreadSanitizer the order that the pipeline keeps.
class Stages {
  public:
    struct Slot {
        std::mutex mutex;
        Block block;
        BlockResult result{Tally()};
        std::exception_ptr mistake;  // It waits for its turn, so that the first game with one is reported.
    };

    Stages(Ledger& ledger, std::size_t in_flight) : ledger_(ledger), slots_(in_flight) {}

    /// Returns the slot of the next block, or null when no block is left.
    Slot* deal() {
        const Fork::Task task(fork_);
        const std::lock_guard in_order(dealing_);
        std::optional<Block> block = ledger_.next_block();
        if (!block) return nullptr;
        Slot& slot = slots_[dealt_++ % slots_.size()];
        const std::lock_guard lock(slot.mutex);
        slot.block = std::move(*block);
        return &slot;
    }

    void play(Slot& slot) {
        const Fork::Task task(fork_);
        const std::lock_guard lock(slot.mutex);
        try {
            slot.result = play_block(*slot.block.job, slot.block.sets, ledger_.isa());
        } catch (const InputError&) {
            slot.mistake = std::current_exception();
        }
    }

    void enter(Slot& slot) {
        const Fork::Task task(fork_);
        const std::lock_guard in_order(entering_);
        const std::lock_guard lock(slot.mutex);
        if (slot.mistake) std::rethrow_exception(slot.mistake);
        ledger_.enter(slot.block, slot.result);
        // A finished job's strategies end with its last block.
        slot.block = {};
    }

  private:
    Ledger& ledger_;
    std::vector<Slot> slots_;
    std::size_t dealt_ = 0;
    std::mutex dealing_;
    std::mutex entering_;
    Fork fork_;  // This comes last, so that it begins after the others and ends before them.
};

}  // namespace

void play_all(Ledger& ledger) {
    using Slot = Stages::Slot;
    // Spare blocks let threads go on while an earlier block, which must be entered first, is still being played.
    const auto in_flight = 2 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()) + 6;
    Stages stages(ledger, in_flight);
    const auto deal = [&](tbb::flow_control& control) {
        Slot* slot = stages.deal();
        if (slot == nullptr) control.stop();
        return slot;
    };
    const auto play = [&](Slot* slot) {
        stages.play(*slot);
        return slot;
    };
    const auto enter = [&](Slot* slot) { stages.enter(*slot); };
    tbb::parallel_pipeline(in_flight, tbb::make_filter<void, Slot*>(tbb::filter_mode::serial_in_order, deal) &
                                          tbb::make_filter<Slot*, Slot*>(tbb::filter_mode::parallel, play) &
                                          tbb::make_filter<Slot*, void>(tbb::filter_mode::serial_in_order, enter));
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
