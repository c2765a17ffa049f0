#include "strategies/gioul/expert/chances.h"

#include <algorithm>
#include <cstdlib>

namespace dicelab::gioul {
namespace {

constexpr int kKnotBits = 4;
constexpr int kKnots = 14 << kKnotBits;

/// This is the logistic function at 0, 1/16, 2/16 and so on. The compiler works it out, so no maths library has a say.
constexpr auto kLogistic = [] {
    constexpr double kDecay = 0.9394130628134758;  // This is e^(-1/16).
    std::array<std::int32_t, kKnots + 1> table{};
    double odds_against = 1;
    for (auto& chance : table) {
        chance = static_cast<std::int32_t>(Chances::kCertain / (1 + odds_against));
        odds_against *= kDecay;
    }
    return table;
}();

std::int32_t logistic(std::int32_t log_odds) {
    constexpr int kGapBits = kLogOddsBits - kKnotBits;
    const std::int32_t size = std::min(std::abs(log_odds), (kKnots << kGapBits) - 1);
    const int knot = size >> kGapBits;
    const std::int32_t rise = (kLogistic[knot + 1] - kLogistic[knot]) * (size & ((1 << kGapBits) - 1)) >> kGapBits;
    return log_odds >= 0 ? kLogistic[knot] + rise : Chances::kCertain - kLogistic[knot] - rise;
}

}  // namespace

Chances Chances::from(const LogOdds& log_odds) {
    return {logistic(log_odds[0]), logistic(log_odds[1]), logistic(log_odds[2])};
}

}  // namespace dicelab::gioul
