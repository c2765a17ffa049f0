#include "analysis/portable_math.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace dicelab {

double portable_log(double x) {
    int exponent = 0;
    double fraction = std::frexp(x, &exponent);
    if (fraction < 1 / std::numbers::sqrt2) {
        fraction *= 2;
        --exponent;
    }
    // The series of 2 atanh(s).
    const double s = (fraction - 1) / (fraction + 1);
    double series = 0;
    for (int odd = 23; odd > 0; odd -= 2) series = series * s * s + 1.0 / odd;
    return exponent * std::numbers::ln2 + 2 * s * series;
}

double portable_exp(double x) {
    constexpr double kBeyondDoubles = 800;
    x = std::clamp(x, -kBeyondDoubles, kBeyondDoubles);
    const double doublings = std::round(x / std::numbers::ln2);
    const double rest = x - doublings * std::numbers::ln2;
    double series = 1;
    for (int term = 14; term > 0; --term) series = 1 + series * rest / term;
    return std::ldexp(series, static_cast<int>(doublings));
}

}  // namespace dicelab
