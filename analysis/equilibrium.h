// An equilibrium is the mix of a tournament's entrants on which rational players would settle.
#pragma once

#include <vector>

#include "analysis/csv.h"
#include "analysis/plan.h"

namespace dicelab {

/// If every player draws an entrant with these shares, no entrant does better than an even share against them.
struct Equilibrium {
    std::vector<double> shares;       ///< Each entrant has one share.
    std::vector<Estimate> win_rates;  ///< Each entrant wins this often against opponents drawn from the mix.
};

/// Returns whether a tournament has all the tables that `find_equilibrium` needs.
bool has_every_table(const Plan& plan);

/// Returns an equilibrium. Of several, it picks the one that play tends to as it sharpens from random to best replies.
Equilibrium find_equilibrium(const Study& study);

void write_equilibrium(const Study& study, const Equilibrium& equilibrium, const RowSink& rows);

}  // namespace dicelab
