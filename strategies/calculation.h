// A calculation is an expression as a list of operations, each of which works on whole columns of values.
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
    /// This is the single-row form of a function whose results are worth remembering.
    using Slow = double (*)(double, double);

    /// Throws an InputError that says what is wrong with the expression's `?:` or with a function's arguments.
    explicit Calculation(const Translation& translation);

    /// `variables` must hold every variable, used or not. The result is not finite where the expression gives no
    /// number.
    double value(std::span<const double> variables) const;

    /// Does the same for as many rows of variables as there are results.
    void values(std::span<const double> rows, std::span<double> results) const;

    class Columns;

  private:
    class Parser;
    using Slot = std::uint16_t;

    struct Operation {
        Operate operate;
        std::array<Slot, 3> operands;
        Slot result;
        Slow slow;  ///< This is null for a quick operation.
    };

    std::vector<std::optional<Slot>> variable_slots_;
    std::vector<double> constants_;  // These are by slot, with 0 in a slot that holds no constant.
    std::vector<Operation> operations_;
    Slot result_ = 0;
};

}  // namespace dicelab
