// The system's `log` and `exp` differ in their last bit between libraries and CPUs. These use only operations that
// IEEE 754 rounds in one way, for results that must be the same bytes everywhere. Both are good to about 1e-15.
#pragma once

namespace dicelab {

/// `x` is positive.
double portable_log(double x);

double portable_exp(double x);

}  // namespace dicelab
