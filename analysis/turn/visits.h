#pragma once

#include <vector>

#include "sim/schedule.h"
#include "sim/turn/matchup.h"
#include "strategies/turn/exact/positions.h"

namespace dicelab::turn {

/// Visits count the standings in which the first seat begins a turn.
struct Visits {
    /// Holds one decision of a played game.
    struct Seen {
        Decided decided;
        std::uint32_t set;
    };

    PositionIndex positions;
    std::vector<double> times;            ///< Each position is visited this many times a game.
    std::vector<std::vector<Seen>> seen;  ///< If games were played, each position has its decisions here.

    void add(const Position& position, double more_times);
};

/// Plays this many sets on real dice and returns their visits. There may be four players at most.
Visits visits_in_games(const Matchup& matchup, const Schedule& schedule, std::uint64_t sets);

}  // namespace dicelab::turn
