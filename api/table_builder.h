#pragma once

#include "analysis/csv.h"
#include "dicelab/dicelab.h"

namespace dicelab::api {

/// Gathers rows into columns.
class TableBuilder {
  public:
    void add(const Row& row);

    /// Returns whether the rows so far make a piece that is worth passing on. The type of a varied name's column rests
    /// on all its values, so a table with one stays whole.
    bool has_piece() const;

    /// Returns the rows that were added since the last call.
    Table take();

  private:
    Table table_;
    std::vector<std::size_t> varied_columns_;
};

}  // namespace dicelab::api
