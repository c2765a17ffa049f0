// The system's `exp`, `log` and `pow` differ in their last bit between libraries and CPUs. These use only operations
// that IEEE 754 rounds in one way, so they give the same bytes everywhere. They work with about 80 bits and round once,
// so a result that a double can hold, such as 10^2 or 9^0.5, comes out exactly.
#pragma once

namespace dicelab {

double portable_exp(double x);
double portable_log(double x);
/// Both numbers must be finite.
double portable_pow(double base, double exponent);

}  // namespace dicelab
