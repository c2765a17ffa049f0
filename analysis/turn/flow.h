// A matchup is followed exactly: chance enters at the start, and flows through the positions until the games end.
#pragma once

#include "analysis/turn/exact.h"

namespace dicelab::turn {

/// Totals add up, by seat, all the games that one player starts.
struct Totals {
    using BySeat = std::array<double, kMostPlayers>;
    BySeat wins{};  ///< These include shares of ties.
    BySeat ties{};
    BySeat gains{};
    BySeat turns{};
    double omitted = 0;  ///< This is the sum of the chances that were too small to follow.
};

/// Less chance than this is not followed.
inline constexpr double kLeastFlow = 1e-19;

inline constexpr std::string_view kSimulateIt = "'dicelab run' can simulate it";

/// Follows the games of any matchup whose strategies have distributions.
Totals follow_games(const Matchup& matchup, int starter, const Visitor& visitor);

/// Returns whether `follow_lattice` can take the matchup. It is much quicker.
bool flows_through_lattice(const Matchup& matchup);
/// Returns the totals for each of the first seats as the starter.
std::vector<Totals> follow_lattice(const Matchup& matchup, int starters, const Visitor& visitor);

[[noreturn]] void refuse_endless(const Rules& rules, const Standing& standing);

}  // namespace dicelab::turn
