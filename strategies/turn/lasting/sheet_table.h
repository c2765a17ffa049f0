// A table for a game with a sheet or a board has a column for each number that its choices rest on.
#pragma once

#include "sim/turn/strategy.h"

namespace dicelab::turn {

/// These are all the columns of numbers that a table or a policy can have.
class SheetColumns {
  public:
    SheetColumns(const Rules& rules, int players);

    const std::vector<std::string>& names() const { return names_; }
    /// Returns the bit of `Reads` for a column that dicelab keeps, and else 0.
    std::uint8_t reads(std::size_t column) const { return reads_[column]; }
    /// Returns the number in each column.
    std::vector<int> values(const Standing& standing, const Sheets& sheets, std::uint32_t node, int points) const;

  private:
    const Graph& graph_;
    bool has_last_turns_;
    std::vector<std::string> names_;
    std::vector<std::uint8_t> reads_;
};

std::shared_ptr<const Strategy> read_sheet_table(const std::string& name, const std::string& bytes,
                                                 const std::shared_ptr<const Rules>& rules, int players);

}  // namespace dicelab::turn
