// This file defines the operators and functions of expressions.
//
// What is no number spreads to the result, through comparisons too, unless the other side of `and` or `or` settles it,
// or `?:` passes it over. So `x > 0 and 1 / x > y` is fine, and `1 / x > y` at 0 is an error.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <string_view>
#include <vector>

#include "base/portable_math.h"
#include "strategies/calculation.h"

namespace dicelab::arithmetic {

inline constexpr double kNoNumber = std::numeric_limits<double>::quiet_NaN();

inline constexpr double kJustUnderHalf = 0x1.fffffffffffffp-2;

/// Returns 0 for a number, and otherwise no number. Adding it needs no branch, so the loops over columns vectorise.
inline double taint(double value) { return value - value; }  // NOLINT(misc-redundant-expression)

template <class Operation>
double calculate(double a, double b) {
    const double result = Operation()(a, b);
    return result * (1 + taint(b) + taint(result));
}

template <class Comparison>
double compare(double a, double b) {
    return (Comparison()(a, b) ? 1.0 : 0.0) + taint(a) + taint(b);
}

template <class Before>
double extreme(double a, double b) {
    return (Before()(b, a) ? b : a) * (1 + taint(a) + taint(b));
}

inline double both(double a, double b) {
    const double unless_settled = 1 + taint(a) + taint(b);
    const double by_b = b == 0 ? 0 : unless_settled;
    return a == 0 ? 0 : by_b;
}

/// Computes `std::floor` in a form that vectorises on any CPU. From 2^52 on all doubles are whole, so adding that
/// rounds.
inline double floor_of(double x) {
    const double shift = std::copysign(0x1p52, x);
    const double nearest = std::copysign((x + shift) - shift, x);
    return std::abs(x) < 0x1p52 ? nearest - (nearest > x ? 1.0 : 0.0) : x;
}

inline double negation(double value) { return compare<std::equal_to<>>(value, 0); }
inline double either(double a, double b) { return negation(both(negation(a), negation(b))); }
inline double remainder_of(double a, double b) { return a - b * floor_of(a / b); }
inline double sign(double x) { return x > 0 ? 1 : x < 0 ? -1 : x; }
inline double choice(double condition, double a, double b) { return (condition != 0 ? a : b) * (1 + taint(condition)); }

inline double power(double a, double b) {
    return std::isfinite(a) && std::isfinite(b) ? portable_pow(a, b) : kNoNumber;
}

/// Applies a function of one, two or three numbers to each row.
template <auto kFunction>
void by_row(const std::array<const double*, 3>& operands, double* __restrict results, std::size_t size) {
    const auto [a, b, c] = operands;
    for (std::size_t i = 0; i < size; ++i) {
        if constexpr (std::is_invocable_v<decltype(kFunction), double>) {
            results[i] = kFunction(a[i]);
        } else if constexpr (std::is_invocable_v<decltype(kFunction), double, double>) {
            results[i] = kFunction(a[i], b[i]);
        } else {
            results[i] = kFunction(a[i], b[i], c[i]);
        }
    }
}

/// Does the same for a slow function of two numbers. Operands recur, so recent results are looked up.
template <auto kFunction>
void by_row_recalling(const std::array<const double*, 3>& operands, double* results, std::size_t size) {
    struct Known {
        std::array<std::uint64_t, 2> operands{};
        double result = kFunction(0, 0);
    };
    constexpr int kBits = 12;
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    thread_local std::vector<Known> table(1 << kBits, Known{});
    Known* const recent = table.data();
    const auto [a, b, unused] = operands;
    for (std::size_t i = 0; i < size; ++i) {
        const std::array bits{std::bit_cast<std::uint64_t>(a[i]), std::bit_cast<std::uint64_t>(b[i])};
        Known& known = recent[((bits[0] ^ bits[0] >> 40) + (bits[1] >> 28)) * kGoldenRatio >> (64 - kBits)];
        if (known.operands[0] != bits[0] || known.operands[1] != bits[1]) known = {bits, kFunction(a[i], b[i])};
        results[i] = known.result;
    }
}

inline double minus(double x) { return -x; }
inline double absolute(double x) { return x >= 0 ? x : -x; }
inline double ceiling(double x) { return -floor_of(-x); }
inline double exponential(double x, double /*same*/) { return portable_exp(x); }
inline double logarithm(double x, double /*same*/) { return portable_log(x); }
inline double rounded(double x) { return std::copysign(floor_of(std::abs(x) + kJustUnderHalf), x); }
inline double root(double x) { return std::sqrt(x); }

struct Operator {
    std::string_view symbol;
    int binding;  ///< A higher one binds tighter.
    Calculation::Operate operate;
    Calculation::Slow slow = nullptr;
};

/// Only `^` binds tighter than a sign, and only it groups from the right.
inline constexpr int kPowerBinding = 6;

inline constexpr std::array<Operator, 14> kOperators{{
    {"||", 1, by_row<either>},
    {"&&", 2, by_row<both>},
    {"<", 3, by_row<compare<std::less<>>>},
    {"<=", 3, by_row<compare<std::less_equal<>>>},
    {">", 3, by_row<compare<std::greater<>>>},
    {">=", 3, by_row<compare<std::greater_equal<>>>},
    {"==", 3, by_row<compare<std::equal_to<>>>},
    {"!=", 3, by_row<compare<std::not_equal_to<>>>},
    {"+", 4, by_row<calculate<std::plus<>>>},
    {"-", 4, by_row<calculate<std::minus<>>>},
    {"*", 5, by_row<calculate<std::multiplies<>>>},
    {"/", 5, by_row<calculate<std::divides<>>>},
    {"%", 5, by_row<remainder_of>},
    {"^", kPowerBinding, by_row_recalling<power>, power},
}};

struct Function {
    std::string_view name;
    Calculation::Operate operate;
    bool takes_several = false;  ///< It then works on its arguments two at a time.
    Calculation::Slow slow = nullptr;
};

inline constexpr std::array<Function, 11> kFunctions{{
    {"abs", by_row<absolute>},
    {"ceil", by_row<ceiling>},
    {"exp", by_row_recalling<exponential>, false, exponential},
    {"floor", by_row<floor_of>},
    {"log", by_row_recalling<logarithm>, false, logarithm},
    {"max", by_row<extreme<std::greater<>>>, true},
    {"min", by_row<extreme<std::less<>>>, true},
    {"round", by_row<rounded>},
    {"sign", by_row<sign>},
    {"sqrt", by_row<root>},
    {kNotFunction, by_row<negation>},
}};

}  // namespace dicelab::arithmetic
