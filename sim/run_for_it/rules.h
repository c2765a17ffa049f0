// Run For It: six dice build a run from 1 upwards, worth 5 points a die. docs/rules.md states the game.
#pragma once

#include <cstdint>
#include <span>

#include "sim/race/rules.h"

namespace dicelab::run_for_it {

inline constexpr int kDice = 6;
inline constexpr int kPointsPerDie = 5;

/// How often in a turn an opening roll with no 1 but three of a kind is rolled again.
enum class Retry : std::uint8_t { always, once, never };

const std::vector<RuleSpec>& rule_specs();
race::Rules make_rules(const RuleValues& values);
Retry retry_rule(const race::Rules& rules);

/// The length of the run after `faces` are rolled for it. If it is unchanged, the roll is a bust.
int extend_run(int run, std::span<const int> faces);

/// Whether these faces are rolled again, if they open a turn in which `retries` rolls were already repeated.
bool is_retried(std::span<const int> faces, Retry retry, int retries);

/// The chances of each roll, counted from the two functions above over all faces.
const std::vector<std::vector<race::Advance>>& advances(Retry retry);

}  // namespace dicelab::run_for_it
