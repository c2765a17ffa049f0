#pragma once

#include "analysis/game_records/record_review.h"

namespace dicelab::gioul {

/// Tells the judge the rolls and plays of a record. An InputError gives the line of an illegal play, and the rule.
void read_record(const GameRecordFile& record, RecordJudge& judge);

}  // namespace dicelab::gioul
