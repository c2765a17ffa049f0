#pragma once

#include <optional>
#include <span>
#include <vector>

#include "strategies/calculation.h"
#include "strategies/known_results.h"

namespace dicelab {

/// Gives one thread room to work out up to `height` values of a calculation at once.
class Calculation::Columns {
  public:
    /// `highest`, if given, promises that each variable is a whole number from 0 to that.
    Columns(const Calculation& calculation, std::size_t height, std::span<const int> highest = {});
    Columns(const Columns&) = delete;
    Columns& operator=(const Columns&) = delete;

    /// Returns a variable's column, to be filled before `results`, or null if the expression does not use it.
    double* variable(std::size_t index) {
        const auto slot = calculation_.variable_slots_[index];
        return slot ? column(*slot) : nullptr;
    }

    std::span<const double> results(std::size_t size);

  private:
    double* column(Slot slot) { return cells_.data() + slot * height_; }

    void make_tables(std::span<const int> highest);

    const Calculation& calculation_;
    std::size_t height_;
    std::vector<double> cells_;
    std::vector<std::optional<KnownResults>> tables_;  // There is an entry for each operation.
};

}  // namespace dicelab
