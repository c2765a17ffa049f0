// This shows best play in a game with a sheet or a board as a table, with a row for each decision.
#pragma once

#include "analysis/csv.h"
#include "strategies/turn/lasting/sheet_solution.h"
#include "strategies/turn/lasting/sheet_table.h"

namespace dicelab::turn {

class SheetPolicy {
  public:
    /// Each of `slice` is NAME=VALUE, for a column. Throws an InputError for a wrong one, or for too large a file.
    SheetPolicy(std::shared_ptr<const SheetSolution> solution, std::span<const std::string> slice);

    void write(const RowSink& rows) const;

  private:
    void for_each_row(const std::function<void(const Row&)>& use) const;

    std::shared_ptr<const SheetSolution> solution_;
    SheetColumns columns_;
    std::vector<std::size_t> shown_;
    std::vector<std::pair<std::size_t, int>> slice_;
};

}  // namespace dicelab::turn
