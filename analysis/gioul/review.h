#pragma once

#include "analysis/review.h"
#include "sim/gioul/matchup.h"
#include "sim/schedule.h"
#include "strategies/gioul/expert/evaluator.h"

namespace dicelab::gioul {

struct Mistake {
    double loss;
    double times;
    Position position;  ///< the player's side first
    Roll roll;
    Numbers passed;  ///< none if the player rolled
    int turn;        ///< as `advise --turn` takes it; 0 where it makes no difference
    StepList steps;
    StepList best;
    int kind;
};

struct GioulReview : Review {
    std::vector<gioul::Mistake> worst;  ///< the few that lose most at once
};

/// Of the first seat, from played games. A decision is a play that can end in more than one way. `first_turn` counts
/// from 1.
GioulReview review_strategy(const Matchup& matchup, First first, int first_turn, const ReviewSettings& settings,
                            const Evaluator& evaluator);

}  // namespace dicelab::gioul
