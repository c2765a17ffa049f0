// Plays a ledger's blocks on this machine's threads.
#pragma once

#include "base/parallel.h"
#include "sim/ledger.h"

namespace dicelab {

/// Returns when every block is entered. An error in any thread is thrown here.
void play_all(Ledger& ledger);

/// The progress of each job, played from its beginning to its end.
std::vector<Progress> play_all(std::vector<Job> jobs, Isa isa);

}  // namespace dicelab
