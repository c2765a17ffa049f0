// Who sits with whom in a tournament, and how each pair of entrants fared.
#pragma once

#include "analysis/plan.h"

namespace dicelab {

inline constexpr int kMostEntrants = 1000;

struct Seating {
    int entrants = 0;
    int table_size = 2;
    bool gauntlet = false;       ///< only the tables at which the first entrant sits
    bool first_matters = false;  ///< the first listed starts, so the rotations of a table are different tables
    bool repeats = false;  ///< after the others come the tables at which an entrant sits more than once, but not alone
};

/// Each table as its entrants by seat. An InputError past kMostMatchups.
std::vector<std::vector<int>> seat_tables(const Seating& seating);

/// By entrant.
std::vector<std::string> entrant_labels(const Study& study);

/// One entrant against another, over all the tables that they shared.
struct Encounter {
    double wins = 0;
    double error = 0;  ///< a bound on the standard error of `wins`
    bool met = false;
};

using CrossTable = std::vector<std::vector<Encounter>>;

CrossTable cross_table(const Study& study);

/// A shortest ring of entrants in which each beats the next beyond chance, allowing for the number of pairs. Empty if
/// there is none.
std::vector<int> significant_cycle(const CrossTable& table, double confidence);

}  // namespace dicelab
