// The runner plays a ledger's blocks on this machine's threads.
#pragma once

#include "base/parallel.h"
#include "sim/ledger.h"

namespace dicelab {

/// Returns when every block is entered. An error in any thread is thrown here.
void play_all(Ledger& ledger);

/// Plays each job from its beginning to its end, and returns the progress of each.
std::vector<Progress> play_all(std::vector<Job> jobs, Isa isa);

}  // namespace dicelab
