// A report judges a game by these measures.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "analysis/intervals.h"
#include "analysis/report/observations.h"
#include "sim/job.h"

namespace dicelab {

/// A measure is one row of a report.
struct Measure {
    std::string_view name;
    Estimate estimate;        ///< `high` is infinite where the games set no bound.
    std::uint64_t games = 0;  ///< It is 0 if the measure is exact.
    std::optional<int> seat{};
    bool is_whole = false;  ///< It is set for a count of turns or of points.
};

struct Measures {
    std::vector<Measure> all;

    /// Returns the estimate of that name, or null if the measure does not apply.
    const Estimate* find(std::string_view name) const;
    std::vector<Estimate> seat_win_rates() const;
};

Measures measures_of(const Observations& seen, double confidence);

/// A trial says how the games for one measure are played.
struct Trial {
    std::uint64_t seed = 1;
    std::uint64_t games = 0;
    double confidence = 0.95;
    Isa isa = Isa::best();
    First first = First::rotate;  ///< This applies where the first seat plays otherwise than the rest.
    bool may_play_fewer = false;  ///< The user has not chosen the number of games.

    Schedule schedule() const { return {seed, first, first == First::rotate}; }
    /// Plays the matchup. Each `batch` has dice of its own.
    Tally play(const std::shared_ptr<const Matchup>& matchup, int batch = 0) const;
    /// Plays the matchup and returns the first seat's win rate.
    Measure win_rate(std::string_view name, const std::shared_ptr<const Matchup>& matchup, int batch = 0) const;
};

/// A game's thresholds are the multiples of `unit`, up to `most`.
struct Thresholds {
    int unit = 1;
    int most = 1;
    /// Makes the matchup with `threshold:points` in the first seat.
    std::function<std::shared_ptr<const Matchup>(int points)> seat;
};

/// Adds the best threshold and its win rate on new dice. The threshold's interval runs from the least to the greatest
/// one that cannot be told from it.
void add_best_threshold(const Thresholds& thresholds, const Trial& trial, Measures& measures);

}  // namespace dicelab
