// The columns that tables and policies share.
#pragma once

#include "sim/turn/standing.h"

namespace dicelab::turn {

/// A column that tells standings apart.
struct StandingColumn {
    enum class Kind : std::uint8_t { score, leader, turn, last_turn };

    /// For the score of one who can no longer win; its cell is empty.
    static constexpr int kOut = -1;

    std::string name;
    Kind kind;
    int place = 0;  ///< of a score, in the playing order

    int value_at(const Rules& rules, const Standing& standing) const;
};

/// Those that a whole policy has.
std::vector<StandingColumn> standing_columns(const Rules& rules, int players);

/// By name of the turn's memory.
std::vector<std::string> memory_columns(const Graph& graph);

/// Whether the only decision is ever between a stop and a way on with the same gain.
bool is_stop_or_roll(const Graph& graph);

/// The nodes that a player can go on to in place of a stop with the same gain.
std::vector<std::uint32_t> nodes_after_stops(const Graph& graph);

}  // namespace dicelab::turn
