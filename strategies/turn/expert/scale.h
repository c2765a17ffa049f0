#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "strategies/turn/expert/value_network.h"

namespace dicelab::turn {

/// A scale turns one number into rows of the network. Each *knot* has a row, and a number between two knots has both
/// in proportion. The knot at 0 has a row of zeros, so a number that is 0 costs nothing.
class Scale {
  public:
    /// The knots rise, and one of them is 0.
    Scale(std::vector<float> knots, std::uint32_t first_row);

    /// Returns knots for a count that has been seen from `least` to `most`: each value of a short range, or else an
    /// even spread.
    static std::vector<float> knots_of_count(float least, float most, float unit);
    /// Returns knots for an amount, which lie the further apart the larger it is.
    static std::vector<float> knots_of_amount(float least, float most, float unit);

    const std::vector<float>& knots() const { return knots_; }
    std::uint32_t first_row() const { return first_row_; }
    std::uint32_t row_of_zero() const { return row_of_zero_; }
    std::uint32_t end_row() const { return first_row_ + static_cast<std::uint32_t>(knots_.size()); }

    /// Writes one or two activities, and returns the place after them. It may write one more past that.
    Activity* encode(float number, Activity* next) const {
        number = std::clamp(number, knots_.front(), knots_.back());
        std::uint32_t knot = guide_[cell_of(number)];
        while (knot + 2 < knots_.size() && knots_[knot + 1] <= number) ++knot;
        const float above = (number - knots_[knot]) / (knots_[knot + 1] - knots_[knot]);
        next[0] = {first_row_ + knot, 1 - above};
        next[1] = {first_row_ + knot + 1, above};
        return next + (above > 0 ? 2 : 1);
    }

  private:
    std::size_t cell_of(float number) const {
        return static_cast<std::size_t>((number - knots_.front()) * cells_in_one_);
    }

    std::vector<float> knots_;
    std::uint32_t first_row_;
    std::uint32_t row_of_zero_;
    // The range is cut into equal cells, and the guide has a knot that lies below each.
    float cells_in_one_;
    std::vector<std::uint16_t> guide_;
};

}  // namespace dicelab::turn
