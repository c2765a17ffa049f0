#pragma once

#include <optional>
#include <span>
#include <vector>

#include "strategies/calculation.h"
#include "strategies/known_results.h"

namespace dicelab {

/// Room for one thread to work out up to `height` values of a calculation at once.
class Calculation::Columns {
  public:
    /// `highest`, if given, promises that each variable is a whole number from 0 to that.
    Columns(const Calculation& calculation, std::size_t height, std::span<const int> highest = {});
    Columns(const Columns&) = delete;
    Columns& operator=(const Columns&) = delete;

    /// To be filled before `results`. Null for a variable that the expression does not use.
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
    std::vector<std::optional<KnownResults>> tables_;  // by operation
};

}  // namespace dicelab
