#pragma once

#include "analysis/review.h"
#include "sim/schedule.h"
#include "sim/turn/matchup.h"
#include "strategies/resources.h"

namespace dicelab::turn {

struct TurnReview : Review {
    /// Of an exact review: the strategy's win rate, or the turns or points of one who plays alone.
    std::optional<double> result;
    /// Or else the judge is best play against best play, since an opponent cannot be solved.
    bool is_against_best_response = true;
};

/// Of the first seat. It is exact if every strategy can be solved, and the costs then add up to the gap to the best
/// response: each is how often a decision comes up, times what the choice gives up if best play follows. Otherwise
/// games are played to see which come up. An InputError if the game is too large.
TurnReview review_strategy(const Matchup& matchup, First first, const ReviewSettings& settings, Resources& resources);

}  // namespace dicelab::turn
