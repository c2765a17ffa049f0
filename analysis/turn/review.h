#pragma once

#include "analysis/review/review.h"
#include "sim/schedule.h"
#include "sim/turn/matchup.h"
#include "strategies/resources.h"

namespace dicelab::turn {

/// Reviews the first seat. It is exact if every strategy can be solved, and the costs then add up to the gap to the
/// best response: each is how often a decision comes up, times what the choice gives up if best play follows. Otherwise
/// games are played to see which come up. Throws an InputError if the game is too large.
Review review_by_solution(const Matchup& matchup, First first, const ReviewSettings& settings, Resources& resources);

}  // namespace dicelab::turn
