#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "strategies/turn/expert/inputs.h"
#include "strategies/turn/expert/repertoire.h"
#include "strategies/turn/expert/scale.h"
#include "strategies/turn/lasting/sheet_solution.h"

namespace dicelab::turn {

/// A yardstick is a strategy against which an expert was measured. The results are shares of the win, or else the
/// turns or points of one who plays alone.
struct Yardstick {
    std::string strategy;
    std::uint64_t games = 0;
    double own_result = 0;
    double their_result = 0;
    double error = 0;  ///< This is the standard error of the difference.
    bool is_clearly_stronger = false;
};

/// This is all that an expert knows of one game for one number of players. All threads share it.
struct Knowledge {
    Knowledge(std::shared_ptr<const Rules> its_rules, int its_players, const Senses& senses)
        : rules(std::move(its_rules)), players(its_players), inputs(*rules, players, senses), stages(*rules) {}

    std::shared_ptr<const Rules> rules;
    int players;
    Inputs inputs;
    std::vector<Scale> scales;  ///< Each input has one. Row 0 belongs to none, and is always on.
    ValueNetwork network;
    float size_of_output = 1;  ///< For one who plays alone, an output of 1 is worth so many turns or points.

    // The method and the senses say which of these it has.
    std::unique_ptr<Repertoire> repertoire;
    Stages stages;
    std::shared_ptr<const SheetSolution> lone_solution;

    std::uint64_t games = 0;
    /// Work is counted in units of about a nanosecond on a Zen 3, and is the same on every machine.
    double work_of_game = 0;
    double turns_of_game = 1;
    std::vector<Yardstick> yardsticks;

    Method method() const { return inputs.senses().method; }
    std::uint32_t rows() const { return scales.empty() ? 1 : scales.back().end_row(); }
    bool has_failed() const { return std::ranges::any_of(yardsticks, &Yardstick::is_clearly_stronger); }
};

}  // namespace dicelab::turn
