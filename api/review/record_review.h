#pragma once

#include "analysis/game_records/record_review.h"
#include "api/outputs.h"

namespace dicelab::api {

void write_record_review(const RecordReview& review, const Arguments& arguments, const RowSink& rows);

/// Describes each side's errors and luck, the blunders, and whether the dice look fair.
std::string describe_record_review(const RecordReview& review);

/// Judges each play of a record. An InputError gives the line of one that the rules do not allow.
RecordReview review_record(const GameRecordFile& record, const Arguments& arguments, const Variant& variant,
                           const Evaluator& evaluator);

/// Prepares `review --record`.
Task prepare_record_review(const Arguments& arguments);

}  // namespace dicelab::api
