// Bradley-Terry ratings on the Elo scale. At a larger table, a player wins in proportion to their strength (Luce).
#pragma once

#include "analysis/csv.h"
#include "analysis/plan.h"

namespace dicelab {

struct Rating {
    std::string label;
    Estimate elo{};  ///< the entrants' mean is 0
    int rank = 1;
    Wide games = 0;
    Wide wins = 0;
};

/// By entrant, for a tournament.
std::vector<Rating> rate_entrants(const Study& study);

void write_ratings(const Study& study, std::span<const Rating> ratings, const RowSink& rows);

}  // namespace dicelab
