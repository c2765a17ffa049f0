// A search draws its random numbers here, since the standard library's distributions differ between implementations.
#pragma once

#include <cmath>

#include "base/portable_math.h"
#include "sim/dice.h"

namespace dicelab {

class Draws {
  public:
    enum Use : std::uint8_t { kSamples, kSurveys };

    Draws(std::uint64_t seed, Use use) : stream_({.seed = seed, .set = use}, Purpose::search) {}

    /// Returns a number strictly between 0 and 1.
    double uniform() { return (stream_.word(next_++) + 0.5) * 0x1p-32; }

    /// Returns a standard normal number, by Marsaglia's polar method.
    double normal() {
        for (;;) {
            const double x = 2 * uniform() - 1;
            const double y = 2 * uniform() - 1;
            if (const double square = x * x + y * y; square < 1)
                return x * std::sqrt(-2 * portable_log(square) / square);
        }
    }

  private:
    Stream stream_;
    std::uint64_t next_ = 0;
};

}  // namespace dicelab
