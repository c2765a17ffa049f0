// The random numbers of a search. The standard library's distributions differ between its implementations.
#pragma once

#include <cmath>

#include "base/portable_math.h"
#include "sim/dice.h"

namespace dicelab {

class Draws {
  public:
    enum Use : std::uint8_t { kSamples, kSurveys };

    Draws(std::uint64_t seed, Use use) : stream_({.seed = seed, .set = use}, Purpose::search) {}

    /// Between 0 and 1, and neither.
    double uniform() { return (stream_.word(next_++) + 0.5) * 0x1p-32; }

    /// By Marsaglia's polar method.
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
