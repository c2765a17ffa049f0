// The measures by which a report judges a game.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "analysis/intervals.h"
#include "analysis/report/observations.h"
#include "sim/job.h"

namespace dicelab {

/// One row of a report.
struct Measure {
    std::string_view name;
    Estimate estimate;        ///< `high` is infinite where the games set no bound
    std::uint64_t games = 0;  ///< 0 if it is exact
    std::optional<int> seat{};
    bool is_whole = false;  ///< a count of turns or of points
};

struct Measures {
    std::vector<Measure> all;

    /// Null if it does not apply.
    const Estimate* find(std::string_view name) const;
    std::vector<Estimate> seat_win_rates() const;
};

Measures measures_of(const Observations& seen, double confidence);

/// How the games for one measure are played.
struct Trial {
    std::uint64_t seed = 1;
    std::uint64_t games = 0;
    double confidence = 0.95;
    Isa isa = Isa::best();
    First first = First::rotate;  ///< where the first seat plays otherwise than the rest

    Schedule schedule() const { return {seed, first, first == First::rotate}; }
    /// Each `batch` has dice of its own.
    Tally play(const std::shared_ptr<const Matchup>& matchup, int batch = 0) const;
    /// The first seat's.
    Measure win_rate(std::string_view name, const std::shared_ptr<const Matchup>& matchup, int batch = 0) const;
};

/// The range of thresholds that a game has: multiples of `unit`, up to `most`.
struct Thresholds {
    int unit = 1;
    int most = 1;
    /// With `threshold:points` in the first seat.
    std::function<std::shared_ptr<const Matchup>(int points)> seat;
};

/// Adds the best threshold, from the least to the greatest that cannot be told from it, and its win rate on new dice.
void add_best_threshold(const Thresholds& thresholds, const Trial& trial, Measures& measures);

}  // namespace dicelab
