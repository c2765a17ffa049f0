// An expression is a user's formula over named variables.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "strategies/help_entry.h"

namespace dicelab {

class Calculation;

class Expression {
  public:
    /// Throws an InputError that says what to write if `text` is no valid expression.
    Expression(const std::string& text, std::span<const HelpEntry> variables);
    ~Expression();

    bool uses(std::size_t variable) const;

    /// Throws an InputError with the values if the result is no number. Several threads may call it at once.
    double evaluate(std::span<const int> values) const;
    double evaluate_reals(std::span<const double> values) const;

    /// Returns the calculation, which does the same for whole columns of values. It is for internal use.
    const Calculation& calculation() const;

  private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace dicelab
