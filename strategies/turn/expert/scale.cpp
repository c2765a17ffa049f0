#include "strategies/turn/expert/scale.h"

#include <cmath>
#include <utility>

namespace dicelab::turn {
namespace {

/// Returns the knots on both sides of 0. `step(at, seen)` is the distance from one to the next, in units, on a side
/// that was seen as far as `seen`. Good play goes further than the games that were seen, by up to `room` times.
template <class Step>
std::vector<float> spread_knots(float least, float most, float unit, float room, Step step) {
    std::vector<float> knots{0};
    for (const float sign : {-1.0F, 1.0F}) {
        const float seen = (sign < 0 ? -least : most) / unit;
        for (float at = 0; at <= room * seen;) {
            at += std::max(1.0F, std::floor(step(at, seen)));
            knots.push_back(sign * at * unit);
        }
    }
    std::ranges::sort(knots);
    return knots;
}

}  // namespace

Scale::Scale(std::vector<float> knots, std::uint32_t first_row)
    : knots_(std::move(knots)),
      first_row_(first_row),
      row_of_zero_(first_row + static_cast<std::uint32_t>(std::ranges::find(knots_, 0.0F) - knots_.begin())),
      cells_in_one_(static_cast<float>(16 * knots_.size()) / (knots_.back() - knots_.front())),
      guide_(cell_of(knots_.back()) + 1) {
    for (std::size_t knot = 1; knot + 1 < knots_.size(); ++knot) {
        const auto first = static_cast<std::ptrdiff_t>(std::min(cell_of(knots_[knot]) + 1, guide_.size()));
        std::fill(guide_.begin() + first, guide_.end(), static_cast<std::uint16_t>(knot));
    }
}

std::vector<float> Scale::knots_of_count(float least, float most, float unit) {
    constexpr float kLongestListed = 40;
    return spread_knots(least, most, unit, 1.5F, [](float at, float seen) {
        return at >= seen ? at / 5 : seen <= kLongestListed ? 1 : std::min(at / 5, seen / 24);
    });
}

std::vector<float> Scale::knots_of_amount(float least, float most, float unit) {
    return spread_knots(least, most, unit, 6, [](float at, float /*seen*/) { return at / 3; });
}

}  // namespace dicelab::turn
