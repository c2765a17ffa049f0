#pragma once

#include <string>
#include <vector>

#include "dicelab/dicelab.h"

namespace dicelab::cli {

/// Keeps the first rows of a table that arrives in pieces, to show them to a person.
class ReadableTable {
  public:
    void add(const api::Table& piece);

    /// Lays the rows out in columns, without the columns that are the same in every row.
    std::string text() const;

  private:
    std::vector<std::vector<std::string>> rows_;  // The first has the names of the columns.
    std::size_t count_ = 0;
};

}  // namespace dicelab::cli
