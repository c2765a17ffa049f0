// The tuner searches a space for the strategy that does best in the first seat of a plan's matchups.
#pragma once

#include <cstdint>
#include "analysis/csv.h"
#include "analysis/plan.h"
#include "analysis/tuning/search_log.h"
#include "analysis/tuning/search_space.h"

namespace dicelab {

struct Search {
    Metric metric = Metric::win_rate;
    int generations = 0;
    int population = 0;
    std::uint64_t entries = 0;  ///< Each candidate plays this many games or matches against each opponent.
};

struct Generation {
    Wide games = 0;  ///< The whole search has played this many so far.
    double best_score = 0;
    double mean_score = 0;
    double step_size = 0;
    SearchSpace::Point centre;
    SearchSpace::Point best;
};

struct Tuning {
    std::vector<Generation> generations;
    SearchSpace::Point answer;
    bool made_a_difference = true;  ///< It is false if the candidates of every field scored alike.
};

/// Runs the search. The candidates of a generation share their dice. No generation uses those of another, or any that a
/// run of the same seed would use. `resources` should already hold the opponents. The fields in `log` are not played
/// again, and each new one is added to it.
Tuning tune(const SearchSpace& space, const Plan& plan, const Search& search, const Resources& resources, Isa isa,
            SearchLog& log, const std::function<void(std::span<const Generation>)>& on_generation);

void write_progress(const SearchSpace& space, std::span<const Generation> generations, const RowSink& rows);

/// `write_progress` writes these columns besides the parameters.
inline const std::vector<std::string> kProgressColumns{"generation", "games", "best_score", "mean_score", "step_size"};

}  // namespace dicelab
