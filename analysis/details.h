// These tables look inside a result: at its distributions, its convergence and its single games.
#pragma once

#include "analysis/csv.h"
#include "analysis/exact.h"
#include "analysis/plan.h"

namespace dicelab {

void write_distribution(const Study& study, const RowSink& rows);

/// Writes the same columns, with the counts empty.
void write_exact_distribution(const ExactDistribution& distribution, const MatchupFacts& facts, const RowSink& rows);
void write_convergence(const Study& study, const RowSink& rows);

/// Formats the lines of the file of games. They hold numbers only and there may be billions, so they bypass `Row`.
class GameLines {
  public:
    explicit GameLines(const Study& study);

    std::string header() const;
    std::string lines(std::size_t matchup, std::span<const GameRecord> games) const;

    /// Writes the same games as rows, for a caller that wants no file.
    void write(std::size_t matchup, std::span<const GameRecord> games, const RowSink& rows) const;

  private:
    const Study& study_;
    int seats_ = 0;  // The largest table has this many seats.
};

}  // namespace dicelab
