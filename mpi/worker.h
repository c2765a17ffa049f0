// Every rank plays the blocks that it is dealt with these functions.
#pragma once

#include "analysis/stored_runs/messages.h"
#include "mpi/channel.h"

namespace dicelab::mpi {

/// Shares the blocks among this rank's threads. A result's seconds are those of the whole rank.
std::vector<BlockResult> play_blocks(std::vector<Job> blocks, Isa isa);

/// Answers orders until it is told to stop. Each rank but the first spends its life here.
void serve(Channel& channel);

}  // namespace dicelab::mpi
