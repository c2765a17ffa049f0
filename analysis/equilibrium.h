// The mix of a tournament's entrants on which rational players would settle.
#pragma once

#include <vector>

#include "analysis/csv.h"
#include "analysis/plan.h"

namespace dicelab {

/// If every player draws an entrant with these shares, no entrant does better than an even share against them.
struct Equilibrium {
    std::vector<double> shares;       ///< by entrant
    std::vector<Estimate> win_rates;  ///< of each against opponents who draw so
};

/// Whether a tournament has all the tables that `find_equilibrium` needs.
bool has_every_table(const Plan& plan);

/// Where there are several, it is the one that play tends to as it sharpens from random to best replies.
Equilibrium find_equilibrium(const Study& study);

void write_equilibrium(const Study& study, const Equilibrium& equilibrium, const RowSink& rows);

}  // namespace dicelab
