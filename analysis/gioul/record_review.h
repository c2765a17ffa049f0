#pragma once

#include "analysis/game_records/record_review.h"
#include "strategies/gioul/expert/evaluator.h"

namespace dicelab::gioul {

/// Each game of the record begins at `start`, with the turn `first_turn`. An InputError gives the line of an illegal
/// play, and the rule.
RecordReview review_record(const GameRecordFile& record, const Rules& rules, const Position& start, int first_turn,
                           const Evaluator& evaluator);

}  // namespace dicelab::gioul
