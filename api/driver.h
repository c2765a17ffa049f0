// Who plays the blocks of a ledger: this process's threads, unless the program is `dicelab-mpi`.
#pragma once

#include "analysis/records/messages.h"
#include "sim/runner.h"

namespace dicelab::api {

class Driver {
  public:
    virtual ~Driver() = default;

    /// The ledger's jobs are those of the briefing's plan. That is a copy, so it is made only if asked for.
    virtual void play(Ledger& ledger, const std::function<Briefing()>& /*briefing*/) { play_all(ledger); }

    /// Whether another program writes standard output for this one, and keeps its failures to itself.
    virtual bool relays_output() const { return false; }

    /// For the summary: where the games were played.
    virtual std::string describe(int threads) const {
        return fmt::format("{} thread{}", threads, threads == 1 ? "" : "s");
    }
};

}  // namespace dicelab::api
