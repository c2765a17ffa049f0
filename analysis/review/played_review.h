#pragma once

#include "analysis/review/review.h"
#include "sim/matchup.h"
#include "sim/schedule.h"
#include "strategies/variant.h"

namespace dicelab {

/// Reviews the first seat in any game: it plays games, and has the evaluator judge each of that seat's decisions. A
/// decision is a play that can end in more than one way.
Review review_by_playing(const Variant& variant, const Matchup& matchup, const Evaluator& evaluator, First first,
                         const ReviewSettings& settings);

}  // namespace dicelab
