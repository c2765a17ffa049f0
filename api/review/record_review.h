#pragma once

#include "analysis/game_records/record_review.h"
#include "api/outputs.h"

namespace dicelab::api {

/// That of `--record`. An InputError if the request has what only a review of a strategy takes.
GameRecordFile read_record_option(const Arguments& arguments);

void write_record_review(const RecordReview& review, const Arguments& arguments, const RowSink& rows);

/// Each side's errors and luck, the blunders, and whether the dice look fair.
std::string describe_record_review(const RecordReview& review);

/// The task that writes and tells a review which is already made.
Task delivering(RecordReview review, const Arguments& arguments);

}  // namespace dicelab::api
