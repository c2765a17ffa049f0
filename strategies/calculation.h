// An expression as a list of operations, each of which works on whole columns of values.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "strategies/expression_syntax.h"

namespace dicelab {

/// Each variable, constant and operation has a slot, and an operation reads only earlier ones.
class Calculation {
  public:
    using Operate = void (*)(const std::array<const double*, 3>& operands, double* results, std::size_t size);

    /// An InputError that says what is wrong with its `?:` or a function's arguments.
    explicit Calculation(const Translation& translation);

    /// `variables` are all of them, used or not. The result is not finite where the expression gives no number.
    double value(std::span<const double> variables) const;

    /// Room for one thread to work out up to `height` values at once.
    class Columns {
      public:
        Columns(const Calculation& calculation, std::size_t height);

        /// To be filled before `results`. Null for a variable that the expression does not use.
        double* variable(std::size_t index) {
            const auto slot = calculation_.variable_slots_[index];
            return slot ? cells_.data() + *slot * height_ : nullptr;
        }

        std::span<const double> results(std::size_t size) {
            return {calculation_.run(cells_.data(), height_, size), size};
        }

      private:
        const Calculation& calculation_;
        std::size_t height_;
        std::vector<double> cells_;
    };

  private:
    class Parser;
    using Slot = std::uint16_t;

    struct Operation {
        Operate operate;
        std::array<Slot, 3> operands;
        Slot result;
    };

    const double* run(double* cells, std::size_t height, std::size_t size) const;

    std::vector<std::optional<Slot>> variable_slots_;
    std::vector<double> constants_;  // by slot; 0 in the others
    std::vector<Operation> operations_;
    Slot result_ = 0;
};

}  // namespace dicelab
