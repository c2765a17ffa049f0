// In Run For It, six dice build a run from 1 upwards, worth 5 points a die. docs/rules.md states the game.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace dicelab::run_for_it {

inline constexpr int kDice = 6;
inline constexpr int kPointsPerDie = 5;

/// Says how often in a turn an opening roll with no 1 but three of a kind is rolled again.
enum class Retry : std::uint8_t { always, once, never };

/// These are the rules that the game's own dice can play. Under any other, games/run-for-it.lua is played like any
/// file.
struct Rules {
    int target;
    Retry retry;

    /// Returns the dice that win from `score`.
    int need(int score) const { return (target - score + kPointsPerDie - 1) / kPointsPerDie; }
    int goal() const { return need(0); }
    /// Scores that need the same number of dice have the same level, from 0 to `goal() - 1`.
    int level(int score) const { return goal() - need(score); }
    /// Returns the longest run with which a player on `score` is still asked.
    int longest_choice(int score) const { return std::min(need(score), kDice) - 1; }
};

using Scores = std::vector<int>;

/// Describes a roll that does not bust, and the length of the run after it.
struct Advance {
    int run = 0;
    double chance = 0;
};

/// Returns the length of the run after `faces` are rolled for it. If it is unchanged, the roll is a bust.
int extend_run(int run, std::span<const int> faces);

/// Returns whether these faces are rolled again, if they open a turn in which `retries` rolls were already repeated.
bool is_retried(std::span<const int> faces, Retry retry, int retries);

/// Returns the chances of each roll, counted from the two functions above over all faces.
const std::vector<std::vector<Advance>>& advances(Retry retry);

}  // namespace dicelab::run_for_it
