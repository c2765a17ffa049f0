#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace dicelab {

/// Says what a player tries to get the most of: wins, own points minus the opponent's, or the chance of the match.
enum class Goal : std::uint8_t { wins, points, match };

inline const std::vector<std::string> kGoalNames{"wins", "points", "match"};

/// Stakes are a goal in numbers: what each end of a game is worth to a player.
struct Stakes {
    /// A 2-point win is so many units better than a 1-point win, and a 2-point loss so many worse than a 1-point loss.
    double double_win = 0;
    double double_loss = 0;

    /// These two are in the goal's own terms. A 1-point win is one unit better than a 1-point loss.
    double single_loss = 0;
    double unit = 1;

    static constexpr Stakes of_wins() { return {}; }
    static constexpr Stakes of_points() { return {0.5, 0.5, -1, 2}; }

    constexpr bool count_only_wins() const { return double_win == 0 && double_loss == 0; }

    /// Returns the units from the worst end of a game to the best.
    constexpr double range() const { return 1 + double_win + double_loss; }

    /// Returns stakes under which the opponent gains what this player loses.
    constexpr Stakes for_opponent() const { return {double_loss, double_win, -single_loss - unit, unit}; }
};

}  // namespace dicelab
