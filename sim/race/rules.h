// What push-your-luck races such as Run For It have in common: a turn gathers points roll by roll, until the player
// stops and banks them or busts and loses them, and the first to reach the target wins.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "sim/rule_values.h"

namespace dicelab::race {

/// A roll that does not bust: the turn then holds `units`.
struct Advance {
    int units = 0;
    double chance = 0;
};

/// Points come in units: a die set aside in Run For It is one unit of 5 points.
struct Rules {
    std::string game;
    RuleValues values;
    int target = 0;
    int unit = 1;

    /// The rolls that can follow when the turn holds k units, from 0 at its opening. The rest of the chance is a bust.
    /// A turn that holds `advances.size()` units or more is banked at once.
    std::vector<std::vector<Advance>> advances;

    /// Whether every die adds one unit, so that the points of a turn tell its run.
    bool run_is_units = true;

    /// The units that win from `score`.
    int need(int score) const { return (target - score + unit - 1) / unit; }
    int goal() const { return need(0); }

    /// Scores that need the same number of units play alike. From 0 to `goal() - 1`.
    int level(int score) const { return goal() - need(score); }

    /// The most units with which a player on `score` is still asked.
    int choices(int score) const { return std::min(need(score), static_cast<int>(advances.size())) - 1; }

    /// Whether the opening roll can give so few.
    bool can_hold(int units) const { return units >= advances.front().front().units; }
};

/// By seat.
using Scores = std::vector<int>;

/// `35,60`, with a score for each of `players`.
Scores parse_scores(std::string_view text, const Rules& rules, int players);

std::string to_text(const Scores& scores);

}  // namespace dicelab::race
