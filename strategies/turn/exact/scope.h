// The scope is how much of a game the solver takes on.
#pragma once

#include "strategies/too_large.h"
#include "strategies/turn/exact/positions.h"
#include "strategies/turn/exact/unrolled_turn.h"

namespace dicelab::turn {

inline constexpr double kMostPositions = 4'000'000;

/// Turns that are rarer than this, however one plays, may be left out of account.
inline constexpr double kRarestTurn = 1e-11;

inline constexpr std::string_view kUseExpert = "expert plays a game of any size, and so does a threshold";

struct Scope {
    int horizon = 0;    ///< This is in units.
    double beyond = 0;  ///< This is the best chance that any play has of passing the horizon in one turn.
    Folding folding;
    double work = 0;  ///< This counts operands, of which the solver takes about 4,000 million a second.
    double positions = 0;
};

/// Returns the widest scope that keeps within the limits, for games from `start`. `folding` gets its ceiling here.
/// Throws an InputError with the size if there is none.
Scope scope_of_solution(const Rules& rules, const Circuit& circuit, const Standing& start, Folding folding,
                        bool is_lattice = false);

bool is_solved_as_lattice(const Rules& rules, const Standing& start);

/// Returns the units of a turn up to which every solution looks, however large its game.
int least_horizon(const Circuit& circuit);

/// Returns the horizon for the best mean points of a turn. Throws an InputError if they have no bound.
int horizon_of_one_turn(const Rules& rules, const Circuit& circuit);

/// Counts the positions of a race before its last turns.
double count_race_positions(const Rules& rules, const Standing& start);

/// Throws a TooLargeToSolve. `what` continues the words "it has".
[[noreturn]] void refuse_to_solve(const Rules& rules, int players, const std::string& what, std::string_view remedy);

/// Writes a count like `1,234`, or `1.2e+20`.
std::string rough_count(double count);

}  // namespace dicelab::turn
