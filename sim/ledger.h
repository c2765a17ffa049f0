// The ledger cuts jobs into blocks and adds up the results. It does not know who plays the blocks: threads here, or
// ranks.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <span>

#include "sim/job.h"

namespace dicelab {

struct Block {
    std::size_t job_index = 0;
    std::shared_ptr<const Job> job;
    SetRange sets;
    double expected_seconds = 0;  ///< This is 0 until a block of this job has been timed.
};

/// Blocks are sized by the clock. That cannot change a result: dice belong to sets, tallies add exactly, results are
/// entered in order, and no block reaches across a look.
class Ledger {
  public:
    /// The listener is called after each block that counts, one call at a time and in the order of the sets.
    using Listener = std::function<void(const Block&, const BlockResult&)>;

    /// Goes on from `progress`, which has an entry for each job and must outlive the ledger.
    Ledger(std::vector<Job> jobs, std::span<Progress> progress, Isa isa, Listener listener = {});

    Isa isa() const { return isa_; }

    /// Sets how long a block should take from now on.
    void set_block_seconds(double seconds) { block_seconds_ = seconds; }

    /// Returns the next block, or none once every set has been handed out.
    std::optional<Block> next_block();

    /// Results must come in the order in which their blocks were handed out.
    void enter(const Block& block, const BlockResult& result);

  private:
    void begin_job();

    std::vector<std::shared_ptr<const Job>> jobs_;
    std::span<Progress> progress_;
    Isa isa_;
    Listener listener_;

    std::mutex mutex_;
    std::size_t current_ = 0;
    std::uint64_t next_set_ = 0;
    std::uint64_t block_size_ = 0;
    double block_seconds_ = 0.02;
    double seconds_per_set_ = 0;
};

}  // namespace dicelab
