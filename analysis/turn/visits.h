#pragma once

#include <vector>

#include "sim/schedule.h"
#include "sim/turn/matchup.h"
#include "strategies/turn/exact/positions.h"

namespace dicelab::turn {

/// The standings in which the first seat begins a turn.
struct Visits {
    /// A decision of a played game.
    struct Seen {
        Decided decided;
        std::uint32_t set;
    };

    PositionIndex positions;
    std::vector<double> times;            ///< a game, by position
    std::vector<std::vector<Seen>> seen;  ///< by position, if games were played

    void add(const Position& position, double more_times);
};

/// Plays so many sets on real dice. At most four may play.
Visits visits_in_games(const Matchup& matchup, const Schedule& schedule, std::uint64_t sets);

}  // namespace dicelab::turn
