// What every rank does with the blocks that it is dealt.
#pragma once

#include "analysis/stored_runs/messages.h"
#include "mpi/channel.h"

namespace dicelab::mpi {

/// Shares the blocks among this rank's threads. A result's seconds are those of the whole rank.
std::vector<BlockResult> play_blocks(std::vector<Job> blocks, Isa isa);

/// The life of each rank but the first: it answers orders until it is told to stop.
void serve(Channel& channel);

}  // namespace dicelab::mpi
