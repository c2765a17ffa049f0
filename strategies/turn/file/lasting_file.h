#pragma once

#include "strategies/turn/file/game_file.h"
#include "strategies/turn/file/graph_builder.h"

namespace dicelab::turn {

/// Returns what lets the moves of a file be played. It keeps the builder, so that the graph can grow.
std::shared_ptr<const Lasting> make_lasting(const GameFile& file, std::unique_ptr<GraphBuilder> builder);

}  // namespace dicelab::turn
