#include "base/portable_math.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace dicelab {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();

/// Represents a number as the sum of a double and of what that double misses it by (Dekker, 1971).
struct DoubleDouble {
    double high;
    double low = 0;
};

constexpr DoubleDouble exact_sum(double a, double b) {
    const double sum = a + b;
    const double part_of_b = sum - a;
    return {sum, (a - (sum - part_of_b)) + (b - part_of_b)};
}

/// Splits a number into halves whose products are exact.
constexpr DoubleDouble halves(double x) {
    const double scaled = x * (0x1p27 + 1);
    const double high = scaled - (scaled - x);
    return {high, x - high};
}

constexpr DoubleDouble operator+(DoubleDouble a, DoubleDouble b) {
    const DoubleDouble sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + (a.low + b.low));
}

constexpr DoubleDouble operator*(DoubleDouble a, DoubleDouble b) {
    const double product = a.high * b.high;
    const DoubleDouble x = halves(a.high);
    const DoubleDouble y = halves(b.high);
    const double error = x.high * y.high - product + x.high * y.low + x.low * y.high + x.low * y.low;
    return exact_sum(product, error + (a.high * b.low + a.low * b.high));
}

constexpr DoubleDouble operator/(DoubleDouble a, double b) {
    const double first = a.high / b;
    return exact_sum(first, (a + DoubleDouble{first} * DoubleDouble{-b}).high / b);
}

constexpr DoubleDouble kLogOfTwo{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

/// A doubling is cut into this many equal ratios.
constexpr int kSteps = 256;
constexpr DoubleDouble kLogOfStep = kLogOfTwo / kSteps;

/// Entry k is 2^(k / kSteps), from the series of the exponential.
constexpr auto kPowersOfStep = [] {
    std::array<DoubleDouble, kSteps + 1> powers{};
    for (int step = 0; step < kSteps; ++step) {
        const DoubleDouble x = kLogOfStep * DoubleDouble{static_cast<double>(step)};
        powers[step] = {1};
        for (int term = 28; term > 0; --term) powers[step] = DoubleDouble{1} + powers[step] * x / term;
    }
    powers[kSteps] = {2};
    return powers;
}();

double rounded_exp(DoubleDouble x) {
    constexpr double kBeyondDoubles = 800;
    if (std::abs(x.high) > kBeyondDoubles) return x.high > 0 ? kInfinity : 0;
    const double steps = std::round(x.high / kLogOfStep.high);
    const DoubleDouble rest = x + kLogOfStep * DoubleDouble{-steps};
    // The remainder is below 0.002, so plain doubles are enough from the third term of the series on.
    double tail = 1;
    for (int term = 8; term > 3; --term) tail = 1 + tail * rest.high / term;
    const DoubleDouble series = DoubleDouble{1} + rest + rest * rest * exact_sum(0.5, tail * rest.high / 6);
    const int step = static_cast<int>(steps) & (kSteps - 1);
    return std::ldexp((kPowersOfStep[step] * series).high, (static_cast<int>(steps) - step) / kSteps);
}

/// `x` must be positive and finite.
DoubleDouble long_log(double x) {
    int doublings = 0;
    const double fraction = 2 * std::frexp(x, &doublings);
    // This multiplies the fraction up to about 2. A fraction near 1 or 2 meets an exact entry, and so keeps its digits.
    const auto is_too_small = [&](const DoubleDouble& power) { return power.high * fraction < 2 * 0.9986; };
    const auto step = std::partition_point(kPowersOfStep.begin(), kPowersOfStep.end(), is_too_small);
    const DoubleDouble rest = *step * DoubleDouble{fraction / 2} + DoubleDouble{-1};
    double tail = 0;
    for (int term = 10; term > 2; --term) tail = 1.0 / term - tail * rest.high;
    const auto steps = static_cast<double>(doublings * kSteps - (step - kPowersOfStep.begin()));
    return kLogOfStep * DoubleDouble{steps} + (rest + rest * rest * exact_sum(-0.5, tail * rest.high));
}

}  // namespace

double portable_exp(double x) { return std::isnan(x) ? x : rounded_exp({x}); }

double portable_log(double x) {
    if (x > 0) return x == kInfinity ? x : long_log(x).high;
    return x == 0 ? -kInfinity : kNotANumber;
}

double portable_pow(double base, double exponent) {
    if (exponent == 0) return 1;
    // Squares are common, and one multiplication rounds them correctly.
    if (exponent == 2) return base * base;
    if (base < 0 && exponent != std::floor(exponent)) return kNotANumber;
    const double sign = std::signbit(base) && std::abs(std::fmod(exponent, 2)) == 1 ? -1 : 1;
    if (base == 0) return sign * (exponent > 0 ? 0 : kInfinity);
    // Any larger exponent gives the same result, but would overflow when it is split.
    constexpr double kLargestExponent = 0x1p80;
    return sign * rounded_exp(long_log(std::abs(base)) *
                              DoubleDouble{std::clamp(exponent, -kLargestExponent, kLargestExponent)});
}

}  // namespace dicelab
