// These types hold the exact values of a matchup, which are found without rolling dice.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "analysis/csv.h"
#include "sim/schedule.h"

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

/// Holds the share of games that has each value.
using ExactShares = std::map<std::int64_t, double>;

struct ExactDistribution {
    ExactShares turns;
    std::vector<ExactShares> points;   ///< There is one for each seat.
    std::vector<ExactShares> margins;  ///< Each seat has one, of its own points minus the best opponent's.
};

/// Returns how many seats, from the first, start equally often. A roll-off favours nobody, so it counts as rotating.
constexpr int starters(First first, int players) { return first == First::listed ? 1 : players; }

struct SolveRequest {
    First first = First::rotate;
    bool finds_response = false;  ///< The first seat plays the best response to the others, in place of its strategy.
    bool finds_policy = false;
    std::vector<std::string> slice{};  ///< Each NAME=VALUE narrows the policy.
    bool finds_distribution = false;
};

struct Solved {
    ExactResult result;

    /// With a best response, this is what the opponent's own strategy would win in the first seat.
    std::optional<double> opponents_win_rate{};
    std::function<void(const RowSink&)> write_policy{};
    ExactDistribution distribution{};
};

}  // namespace dicelab
