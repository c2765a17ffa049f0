// These functions estimate differences between matchups that met the same dice. docs/method.md gives the reasoning.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "analysis/csv.h"
#include "analysis/sweep.h"

namespace dicelab {

/// A contender is a matchup with the tally of its first sets.
struct Contender {
    const Matchup* matchup;
    const Tally* tally;
};

/// Returns each contender's merit in `seat` minus that of the best, with an interval that allows for the best being
/// picked from these results. It plays some of the sets again, to learn how far the contenders' luck goes together.
std::vector<Estimate> gaps_to_best(std::span<const Contender> contenders, std::size_t best, int seat,
                                   const Schedule& schedule, double confidence, Isa isa);

/// Returns each matchup's gap to the best of its group in `ranking`, and sets each group's `as_good` from the gaps.
std::vector<Estimate> sweep_differences(const Study& study, std::span<const std::shared_ptr<const Matchup>> matchups,
                                        SweepRanking& ranking, Isa isa);

/// Returns the columns that the table of differences adds to those of a result, apart from the varied names.
std::vector<std::string> difference_columns();

void write_differences(const Study& study, const SweepRanking& ranking, std::span<const Estimate> differences,
                       const RowSink& rows);

}  // namespace dicelab
