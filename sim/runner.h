// Plays a ledger's blocks on this machine's threads.
#pragma once

#include <functional>

#include "sim/ledger.h"

namespace dicelab {

inline constexpr int kMostThreads = 1024;

/// The cores that this process may use, within its affinity mask and its container's CPU quota.
int available_threads();

/// Calls `work` so that its parallel algorithms use exactly `threads` threads, even if that is more than the cores.
void with_threads(int threads, const std::function<void()>& work);

/// Returns when every block is entered. An error in any thread is thrown here.
void play_all(Ledger& ledger);

/// The progress of each job, played from its beginning to its end.
std::vector<Progress> play_all(std::vector<Job> jobs, Isa isa);

}  // namespace dicelab
