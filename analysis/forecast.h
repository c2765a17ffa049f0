// A forecast says how long a study will take, judged from a moment of play.
#pragma once

#include "analysis/plan.h"

namespace dicelab {

struct Forecast {
    double games = 0;
    double seconds = 0;  ///< One thread would take this long.
};

/// Returns a forecast for each matchup. Of many matchups only some are tried, and each stands for those that follow it.
std::vector<Forecast> forecast(const Study& study, std::span<const Job> jobs, Isa isa);

}  // namespace dicelab
