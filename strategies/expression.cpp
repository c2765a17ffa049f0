#include "strategies/expression.h"

#include <muParser.h>
#include <tbb/enumerable_thread_specific.h>

#include <cmath>
#include <functional>
#include <limits>

#include "sim/errors.h"
#include "sim/text.h"
#include "strategies/expression_syntax.h"

namespace dicelab {
namespace {

// What is no number spreads to the result, through comparisons too, unless the other side of `and` or `or` settles
// it. So `x > 0 and 1 / x > y` is fine, and `1 / x > y` at 0 is an error.
constexpr double kNoNumber = std::numeric_limits<double>::quiet_NaN();

struct ConditionIsNoNumber : std::exception {};

template <class Operation>
double apply(double a, double b) {
    const double result = Operation()(a, b);
    return std::isfinite(a) && std::isfinite(b) && std::isfinite(result) ? result : kNoNumber;
}

bool is_true(double value) { return std::isfinite(value) && value != 0; }
double negation(double value) { return apply<std::equal_to<>>(value, 0); }
double both(double a, double b) { return a == 0 || b == 0 ? 0 : apply<std::logical_and<>>(a, b); }
double either(double a, double b) { return is_true(a) || is_true(b) ? 1 : apply<std::logical_or<>>(a, b); }
double power(double a, double b) { return std::isfinite(a) && std::isfinite(b) ? std::pow(a, b) : kNoNumber; }
double remainder_of(double a, double b) { return a - b * std::floor(a / b); }

double condition(double value, double /*unused*/) {
    if (!std::isfinite(value)) throw ConditionIsNoNumber();
    return value;
}

template <class Before>
double extreme(const double* values, int count) {
    if (!std::all_of(values, values + count, [](double value) { return std::isfinite(value); })) return kNoNumber;
    return *std::min_element(values, values + count, Before());
}

/// A parser points at its variables and keeps a stack, so each thread has its own.
class Evaluator {
  public:
    Evaluator(const std::string& text, std::size_t variables) : values_(variables) {
        parser_.EnableOptimizer(false);
        parser_.EnableBuiltInOprt(false);
        define_operators();
        define_functions();
        for (std::size_t i = 0; i < variables; ++i) parser_.DefineVar(fmt::format("v{}", i), &values_[i]);
        parser_.SetExpr(text);
    }

    template <class Number>
    double evaluate(std::span<const Number> values) {
        std::copy(values.begin(), values.end(), values_.begin());
        try {
            return parser_.Eval();
        } catch (const ConditionIsNoNumber&) {
            return kNoNumber;
        }
    }

  private:
    void define_operators() {
        parser_.DefineOprt(kConditionOperator, condition, mu::prLOR);
        parser_.DefineOprt("||", either, mu::prLOR);
        parser_.DefineOprt("&&", both, mu::prLAND);
        parser_.DefineOprt("<", apply<std::less<>>, mu::prCMP);
        parser_.DefineOprt("<=", apply<std::less_equal<>>, mu::prCMP);
        parser_.DefineOprt(">", apply<std::greater<>>, mu::prCMP);
        parser_.DefineOprt(">=", apply<std::greater_equal<>>, mu::prCMP);
        parser_.DefineOprt("==", apply<std::equal_to<>>, mu::prCMP);
        parser_.DefineOprt("!=", apply<std::not_equal_to<>>, mu::prCMP);
        parser_.DefineOprt("+", apply<std::plus<>>, mu::prADD_SUB);
        parser_.DefineOprt("-", apply<std::minus<>>, mu::prADD_SUB);
        parser_.DefineOprt("*", apply<std::multiplies<>>, mu::prMUL_DIV);
        parser_.DefineOprt("/", apply<std::divides<>>, mu::prMUL_DIV);
        parser_.DefineOprt("%", remainder_of, mu::prMUL_DIV);
        parser_.DefineOprt("^", power, mu::prPOW, mu::oaRIGHT);
        parser_.DefineInfixOprt("!", negation);
    }

    void define_functions() {
        parser_.DefineFun(kNotFunction, negation);
        parser_.DefineFun("min", extreme<std::less<>>);
        parser_.DefineFun("max", extreme<std::greater<>>);
        parser_.DefineFun(
            "floor", +[](double x) { return std::floor(x); });
        parser_.DefineFun(
            "ceil", +[](double x) { return std::ceil(x); });
        parser_.DefineFun(
            "round", +[](double x) { return std::round(x); });
        parser_.DefineFun(
            "sign", +[](double x) { return x > 0   ? 1
                                           : x < 0 ? -1
                                                   : x; });
    }

    std::vector<double> values_;
    mu::Parser parser_;
};

}  // namespace

struct Expression::State {
    std::string text;
    std::vector<std::string> names;
    Translation translation;
    tbb::enumerable_thread_specific<std::unique_ptr<Evaluator>> evaluators;
};

Expression::Expression(const std::string& text, std::span<const HelpEntry> variables)
    : state_(std::make_unique<State>()) {
    state_->text = text;
    state_->names = names_of(variables);
    state_->translation = translate_expression(text, state_->names);
    try {
        // muparser reports syntax errors only when it first evaluates.
        Evaluator(state_->translation.text, variables.size()).evaluate<int>({});
    } catch (const mu::ParserError& error) {
        const std::string& message = error.GetMsg();
        throw InputError("the expression {} cannot be read: {}", quote(text), message.substr(0, message.find(" at ")));
    }
}

Expression::~Expression() = default;

bool Expression::uses(std::size_t variable) const { return state_->translation.uses[variable]; }

double Expression::evaluate(std::span<const int> values) const { return evaluate_any(values); }

double Expression::evaluate_reals(std::span<const double> values) const { return evaluate_any(values); }

template <class Number>
double Expression::evaluate_any(std::span<const Number> values) const {
    auto& evaluator = state_->evaluators.local();
    if (!evaluator) evaluator = std::make_unique<Evaluator>(state_->translation.text, values.size());
    const double result = evaluator->evaluate(values);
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
