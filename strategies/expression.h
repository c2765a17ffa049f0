// A user's formula over named variables.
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
    /// An InputError that says what to write if `text` is no valid expression.
    Expression(const std::string& text, std::span<const HelpEntry> variables);
    ~Expression();

    bool uses(std::size_t variable) const;

    /// Safe to call from several threads. An InputError with the values if the result is no number.
    double evaluate(std::span<const int> values) const;
    double evaluate_reals(std::span<const double> values) const;

    /// Internal: the same for whole columns of values.
    const Calculation& calculation() const;

  private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace dicelab
