// Ratings are Bradley-Terry's, on the Elo scale. At a larger table, players win in proportion to strength (Luce).
#pragma once

#include "analysis/csv.h"
#include "analysis/plan.h"

namespace dicelab {

struct Rating {
    std::string label;
    Estimate elo{};  ///< The mean over all entrants is 0.
    int rank = 1;
    Wide games = 0;
    Wide wins = 0;
};

/// Returns a rating for each entrant of a tournament.
std::vector<Rating> rate_entrants(const Study& study);

void write_ratings(const Study& study, std::span<const Rating> ratings, const RowSink& rows);

}  // namespace dicelab
