#pragma once

#include "analysis/review/review.h"
#include "strategies/game.h"

namespace dicelab::api {

/// Tells a person what a strategy gives up, and where.
std::string describe_review(const Review& review, const MatchupFacts& facts);

}  // namespace dicelab::api
