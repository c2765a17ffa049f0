// The CSVs that look inside a result: distributions, convergence and single games.
#pragma once

#include "analysis/csv.h"
#include "analysis/plan.h"

namespace dicelab {

void write_distribution(const Study& study, const RowSink& rows);
void write_convergence(const Study& study, const RowSink& rows);

/// The lines of the file of games. They hold numbers only and there may be billions, so they bypass `Row`.
class GameLines {
  public:
    explicit GameLines(const Study& study);

    std::string header() const;
    std::string lines(std::size_t matchup, std::span<const GameRecord> games) const;

    /// The same as rows, for a caller that wants no file.
    void write(std::size_t matchup, std::span<const GameRecord> games, const RowSink& rows) const;

  private:
    const Study& study_;
    int seats_ = 0;  // of the largest table
};

}  // namespace dicelab
