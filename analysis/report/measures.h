// A report judges a game by these measures.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "analysis/intervals.h"
#include "analysis/report/observations.h"
#include "sim/job.h"

namespace dicelab {

inline const std::vector<std::string> kMeasureNames{"seat_win_rate",
                                                    "tie_rate",
                                                    "turns_mean",
                                                    "turns_p50",
                                                    "turns_p90",
                                                    "turns_p99",
                                                    "bust_rate",
                                                    "lead_changes",
                                                    "comeback_rate",
                                                    "decisions",
                                                    "skill",
                                                    "best_threshold",
                                                    "best_threshold_win_rate",
                                                    "rolls_mean",
                                                    "minutes_mean",
                                                    "head_start",
                                                    "head_start_gap",
                                                    "simple_rule_win_rate"};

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
    std::optional<Observations> seen{};  ///< These are the games that were watched, if any were.

    /// Returns the estimate of that name, or null if the measure does not apply.
    const Estimate* find(std::string_view name) const;
    std::vector<Estimate> by_seat(std::string_view name) const;
};

/// Returns the gap between the highest rate and the lowest. Its error is a bound, since the rates rest on each other.
Estimate gap_of(std::span<const Estimate> rates);

/// A trial says how the games for one measure are played.
struct Trial {
    std::uint64_t seed = 1;
    std::uint64_t games = 0;
    double confidence = 0.95;
    Isa isa = Isa::best();
    First first = First::rotate;  ///< This applies where the first seat plays otherwise than the rest.
    bool may_play_fewer = false;  ///< The user has not chosen the number of games.
    double seconds_a_roll = 5;
    double seconds_a_decision = 3;
    std::vector<std::string> measures = kMeasureNames;  ///< The work that only others need is left out.

    bool wants(std::string_view measure) const { return std::ranges::count(measures, measure) > 0; }
    bool wants_moves() const { return wants("decisions") || wants("rolls_mean") || wants("minutes_mean"); }
    bool wants_games_watched() const;

    Schedule schedule() const { return {seed, first, first == First::rotate}; }
    /// Plays the matchup. Each `batch` has dice of its own.
    Tally play(const std::shared_ptr<const Matchup>& matchup, int batch = 0) const;
    /// Plays the matchup and returns the first seat's win rate.
    Measure win_rate(std::string_view name, const std::shared_ptr<const Matchup>& matchup, int batch = 0) const;
};

Measures measures_of(const Observations& seen, const Trial& trial);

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
