#pragma once

#include "strategies/gioul/expert/evaluator.h"

namespace dicelab::gioul {

struct Judgement {
    StepList best;
    double loss = 0;          ///< in the chance of winning
    bool had_choice = false;  ///< between two endings or more
};

/// `ending` is `play` played to its end. It and the network's favourites are each judged a roll ahead.
Judgement judge_play(const Evaluator& evaluator, const Play& play, const Play& ending, std::uint32_t turn);

}  // namespace dicelab::gioul
