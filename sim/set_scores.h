// This file gives a result for each set, so that two matchups can be compared on the same dice.
#pragma once

#include <span>

#include "sim/sets.h"

namespace dicelab {

/// Says what one seat is judged by. More is better in each.
struct Merit {
    enum class Of : std::uint8_t {
        wins,        ///< This counts matches if they are played. It is in the units of kWholeWin.
        net_points,  ///< These are multiplied by the number of opponents, and exist for single games only.
        solitaire,   ///< This is the points of a game of fixed length, or else minus the turns.
    };
    Of of = Of::wins;
    int seat = 0;
};

/// Acts like `tally_sets`, and also adds each set's merit to its entry of `scores`.
Tally tally_and_score_sets(const Matchup& matchup, const Schedule& schedule, SetRange sets, Isa isa, Merit merit,
                           std::span<std::int64_t> scores, const GameObserver& observer = {});

}  // namespace dicelab
