// The first rank runs the command, keeps the ledger and deals blocks to whichever rank is free, itself included.
#pragma once

#include <deque>
#include <future>

#include "api/executor.h"
#include "mpi/channel.h"
#include "mpi/side_thread.h"

namespace dicelab::mpi {

class Coordinator final : public api::Executor {
  public:
    explicit Coordinator(Channel& channel) : channel_(channel), holding_(channel.ranks()) {}

    /// Waits for the ranks that are still playing, and tells all to stop.
    ~Coordinator() override;

    void play(Ledger& ledger, const std::function<Briefing()>& brief) override;
    bool relays_output() const override { return true; }
    std::string describe(int threads) const override;

  private:
    /// A deal holds blocks that went to one rank in one message.
    struct Deal {
        std::vector<Block> blocks;
        std::optional<std::vector<BlockResult>> results;
    };

    /// Deals blocks to a rank. Returns false once the ledger has no block left.
    bool deal_to(int rank, Ledger& ledger, int threads, double seconds);

    /// Takes in what has been played, after a nap if there is nothing.
    void collect();
    void take(int rank, std::vector<BlockResult> results);

    Channel& channel_;
    std::deque<Deal> deals_;      // These are not yet entered, and are in the order of dealing.
    std::vector<Deal*> holding_;  // Each rank holds one deal, or null while it is free.
    std::vector<int> free_;
    std::future<std::vector<BlockResult>> own_;
    SideThread own_thread_;
};

}  // namespace dicelab::mpi
