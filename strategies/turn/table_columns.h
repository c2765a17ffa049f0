// This file defines the columns that tables and policies share.
#pragma once

#include "sim/turn/standing.h"

namespace dicelab::turn {

/// Describes a column that tells standings apart.
struct StandingColumn {
    enum class Kind : std::uint8_t { score, leader, turn, last_turn };

    /// This stands for the score of one who can no longer win. Its cell is empty.
    static constexpr int kOut = -1;

    std::string name;
    Kind kind;
    int place = 0;  ///< A score has this place in the playing order.

    int value_at(const Rules& rules, const Standing& standing) const;
};

/// Returns the columns that a whole policy has.
std::vector<StandingColumn> standing_columns(const Rules& rules, int players);

/// Returns a column for each name of the turn's memory.
std::vector<std::string> memory_columns(const Graph& graph);

/// Returns whether every decision is between a stop and a way on with the same gain.
bool is_stop_or_roll(const Graph& graph);

/// Returns the nodes that a player can go on to in place of a stop with the same gain.
std::vector<std::uint32_t> nodes_after_stops(const Graph& graph);

}  // namespace dicelab::turn
