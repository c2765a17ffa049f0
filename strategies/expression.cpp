#include "strategies/expression.h"

#include <cmath>

#include "base/errors.h"
#include "base/text.h"
#include "strategies/calculation.h"

namespace dicelab {
namespace {

Calculation calculation_of(const std::string& text, const Translation& translation) {
    try {
        return Calculation(translation);
    } catch (const InputError& error) {
        throw InputError("the expression {} cannot be read: {}", quote(text), error.what());
    }
}

}  // namespace

struct Expression::State {
    std::string text;
    std::vector<std::string> names;
    Translation translation = translate_expression(text, names);
    Calculation calculation = calculation_of(text, translation);
};

Expression::Expression(const std::string& text, std::span<const HelpEntry> variables)
    : state_(new State{text, names_of(variables)}) {}

Expression::~Expression() = default;

bool Expression::uses(std::size_t variable) const { return state_->translation.uses[variable]; }

const Calculation& Expression::calculation() const { return state_->calculation; }

double Expression::evaluate(std::span<const int> values) const {
    thread_local std::vector<double> reals;
    reals.assign(values.begin(), values.end());
    return evaluate_reals(reals);
}

double Expression::evaluate_reals(std::span<const double> values) const {
    const double result = state_->calculation.value(values);
    if (std::isfinite(result)) return result;
    std::string where;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (uses(i)) where += fmt::format("{} {}={}", where.empty() ? " at" : ",", state_->names[i], values[i]);
    }
    throw InputError(
        "the expression {} gives no number{}, as from a division by zero. Guard it, as in x > 0 and 1 / x > y, "
        "or write 1 / max(x, 1)",
        quote(state_->text), where);
}

}  // namespace dicelab
