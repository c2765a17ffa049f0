#pragma once

#include "analysis/game_records/record_review.h"

namespace dicelab::turn {

/// Returns as many players as the record shows, or else two.
int players_in(const GameRecordFile& record);

/// Tells the judge the rolls and choices of a record. An InputError gives the line of one that the rules do not allow.
void read_record(const GameRecordFile& record, RecordJudge& judge);

}  // namespace dicelab::turn
