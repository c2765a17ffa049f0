// Ranks the best plays of a position by rollout.
//
// All candidates get the same dice, so their differences are measured far better than their values. Luck, as the
// network judges it, is subtracted from each game: a control variate. Candidates that are clearly worse stop early.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/intervals.h"
#include "sim/gioul/play.h"
#include "sim/isa.h"
#include "strategies/gioul/expert/chances.h"

namespace dicelab::gioul {

inline constexpr int kMostCandidates = 50;
inline constexpr std::uint64_t kMostRollouts = 1'000'000;

struct AdviceSettings {
    Goal goal = Goal::wins;
    int candidates = 8;
    std::uint64_t games = 1000;  ///< for each candidate that is not dropped; with 0, the network's opinion stands
    std::uint64_t seed = 1;
    double confidence = 0.95;
    bool subtract_luck = true;
    std::optional<double> precision{};  ///< of the win rates that are left, at which to stop
    std::vector<Play> given{};          ///< endings that are candidates too, and are never dropped
};

struct AdvisedPlay {
    Play ending;
    Chances first_guess;  ///< the network's, without a rollout
    std::uint64_t games = 0;
    bool dropped = false;
    Estimate win_rate{};
    Estimate mean_points{};
    Estimate net_points{};
    std::optional<Estimate>
        loss{};               ///< in the goal, against the first on the games that both played; none for the first
    bool among_best = false;  ///< it is the first, or neither the goal nor net points can tell it from the first
    bool is_given = false;
};

struct Advice {
    std::vector<AdvisedPlay> plays;  ///< the best first

    /// How many times smaller subtracting luck made the variance of the goal. None if there was no variance.
    std::optional<double> variance_ratio;
};

/// Uses the threads of the current task arena, which change nothing. `progress` is told the share that is done.
Advice advise(const Play& play, const std::shared_ptr<const Network>& network, const AdviceSettings& settings, Isa isa,
              const std::function<void(double)>& progress = {});

}  // namespace dicelab::gioul
