// A matchup's result in words.
#pragma once

#include <string>

#include "analysis/plan.h"

namespace dicelab::cli {

/// The labels made safe for a terminal, with the seat added to any that is there twice.
std::vector<std::string> display_names(const std::vector<std::string>& labels);

std::string describe_matchup(const Study& study, std::size_t matchup);

}  // namespace dicelab::cli
