// Advice ranks the best plays of a state. An exact evaluator simply gives their values, and any other plays them out.
//
// All candidates then get the same dice, so their differences are measured far better than their values. Luck, as the
// evaluator judges it, is subtracted from each game as a control variate. Candidates that are clearly worse stop early.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "analysis/intervals.h"
#include "strategies/evaluator.h"

namespace dicelab {

struct AdviceSettings {
    Goal goal = Goal::wins;  ///< The evaluator is made for this goal.
    std::size_t candidates = 8;

    /// Each candidate that is not dropped gets so many games. With 0, the evaluator's opinion stands.
    std::uint64_t games = 1000;
    std::uint64_t seed = 1;
    double confidence = 0.95;
    bool subtract_luck = true;
    std::optional<double> precision{};  ///< The games stop once the win rates that are left are known this well.
    std::vector<Moves> given{};         ///< These plays are candidates too, and are never dropped.
    bool has_bounds = true;             ///< `advise` turns this off for the turns or points of one who plays alone.
    Stakes stakes{};                    ///< `advise` takes these from the evaluator.
};

struct AdvisedPlay {
    Moves play;
    Value first_guess;  ///< The evaluator gave this value before any game was played.
    std::uint64_t games = 0;
    bool dropped = false;
    Estimate win_rate{};
    Estimate mean_points{};
    Estimate net_points{};
    Estimate worth{};  ///< This is in the terms of the goal, such as the chance of the match.

    /// The loss is how far this play trails the first in the goal, on the games that both played. The first has none.
    std::optional<Estimate> loss{};
    bool among_best = false;  ///< It is the first, or neither the goal nor net points can tell it from the first.
    bool is_given = false;
};

struct Advice {
    std::vector<AdvisedPlay> plays;  ///< The best comes first.
    bool is_exact = false;

    /// Subtracting luck divided the variance of the goal by this factor. It is empty if there was no variance.
    std::optional<double> variance_ratio{};
};

/// Advises on the play that comes next. The number of threads changes nothing. `progress` is told the share that is
/// done.
Advice advise(const State& state, const Evaluator& evaluator, AdviceSettings settings,
              const std::function<void(double)>& progress = {});

}  // namespace dicelab
