// A result for each set, so that two matchups can be compared on the same dice.
#pragma once

#include <span>

#include "sim/sets.h"

namespace dicelab {

/// What one seat is judged by. More is better in each.
struct Merit {
    enum class Of : std::uint8_t {
        wins,        ///< of matches if they are played, in the units of kWholeWin
        net_points,  ///< times the number of opponents; of single games only
        solitaire,   ///< the points of a game of fixed length, or else minus the turns
    };
    Of of = Of::wins;
    int seat = 0;
};

/// `tally_sets`, which also adds each set's merit to its entry of `scores`.
Tally tally_and_score_sets(const Matchup& matchup, const Schedule& schedule, SetRange sets, Isa isa, Merit merit,
                           std::span<std::int64_t> scores, const GameObserver& observer = {});

}  // namespace dicelab
