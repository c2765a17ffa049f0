// The exact values of a matchup, with no dice rolled.
#pragma once

#include <optional>
#include <vector>

#include "sim/schedule.h"
#include "strategies/game.h"

namespace dicelab {

struct ExactPlayer {
    double win_rate = 0;
    double mean_points = 0;
    std::optional<double> points_per_turn{};
    std::optional<double> double_win_rate{};
    std::optional<double> tie_rate{};
};

struct ExactResult {
    std::vector<ExactPlayer> players;
    double first_mover_win_rate = 0;
    double mean_turns = 0;
};

/// How many seats, from the first, start equally often. A roll-off favours nobody, so it is the same as rotating.
constexpr int starters(First first, int players) { return first == First::listed ? 1 : players; }

/// An InputError if the game is too large, or a strategy cannot be solved.
ExactResult solve_matchup(const Prepared& prepared, First first);

}  // namespace dicelab
