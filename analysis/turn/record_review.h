#pragma once

#include "analysis/game_records/record_review.h"
#include "strategies/turn/exact/solution.h"

namespace dicelab::turn {

/// As many as the record shows, or else two.
int players_in(const GameRecordFile& record);

/// Each game of the record begins at `start`, and is judged by `solution`. An InputError gives the line of a roll or a
/// choice that the rules do not allow.
RecordReview review_record(const GameRecordFile& record, const Standing& start, const Solution& solution);

}  // namespace dicelab::turn
