// These functions decide who sits with whom in a tournament, and tell how each pair of entrants fared.
#pragma once

#include "analysis/plan.h"

namespace dicelab {

inline constexpr int kMostEntrants = 1000;

struct Seating {
    int entrants = 0;
    int table_size = 2;
    bool gauntlet = false;       ///< Only the tables at which the first entrant sits are played.
    bool first_matters = false;  ///< The first listed starts, so the rotations of a table are different tables.
    /// If this is set, the tables at which an entrant sits more than once, but not alone, follow the others.
    bool repeats = false;
};

/// Returns each table as its entrants by seat. Throws an InputError if there are more than kMostMatchups.
std::vector<std::vector<int>> seat_tables(const Seating& seating);

/// Returns the label of each entrant.
std::vector<std::string> entrant_labels(const Study& study);

/// An encounter sums up one entrant's results against another, over all the tables that they shared.
struct Encounter {
    double wins = 0;
    double error = 0;  ///< The standard error of `wins` is at most this.
    bool met = false;
};

using CrossTable = std::vector<std::vector<Encounter>>;

CrossTable cross_table(const Study& study);

/// Returns a shortest ring of entrants in which each beats the next beyond chance, allowing for the number of pairs.
/// The result is empty if there is none.
std::vector<int> significant_cycle(const CrossTable& table, double confidence);

}  // namespace dicelab
