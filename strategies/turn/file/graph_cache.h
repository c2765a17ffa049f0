// A turn graph that took long to build is kept in the cache, so that the file is not asked about every roll again.
#pragma once

#include "strategies/turn/file/game_file.h"

namespace dicelab::turn {

/// Returns what `build_graph` returns. The graph of a game with a sheet or a board goes on growing, and is never kept.
BuiltGraph recall_or_build_graph(const GameFile& file, const RuleValues& values);

}  // namespace dicelab::turn
