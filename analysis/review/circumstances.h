#pragma once

#include "analysis/csv.h"
#include "sim/state.h"

namespace dicelab {

/// Returns a cell for each circumstance of the decision that comes next.
inline Row circumstance_cells(const State& state) {
    Row row;
    for (const auto& [name, value] : state.circumstances()) {
        const int* number = std::get_if<int>(&value);
        number != nullptr ? row.count(name, *number) : row.add(name, std::get<std::string>(value));
    }
    return row;
}

}  // namespace dicelab
