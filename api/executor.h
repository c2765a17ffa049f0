#pragma once

#include <fmt/format.h>

#include "analysis/stored_runs/messages.h"
#include "sim/runner.h"

namespace dicelab::api {

/// An executor plays the games of a study. This one uses the threads of this process, and dicelab-mpi has another.
class Executor {
  public:
    virtual ~Executor() = default;

    /// Plays the ledger's jobs, which are those of the briefing's plan. A briefing is a copy, so it is made only if
    /// it is asked for.
    virtual void play(Ledger& ledger, const std::function<Briefing()>& /*briefing*/) { play_all(ledger); }

    /// Returns whether another program writes standard output for this one, and keeps its failures to itself.
    virtual bool relays_output() const { return false; }

    /// Says for the summary where the games were played.
    virtual std::string describe(int threads) const {
        return fmt::format("{} thread{}", threads, threads == 1 ? "" : "s");
    }
};

}  // namespace dicelab::api
