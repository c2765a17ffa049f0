// A policy worked out beforehand: a bit for every position and every number of units that the turn may hold.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "sim/race/rules.h"

namespace dicelab::race {

/// A position is a list of levels (see `Rules::level`), the player's own first, read as the digits of a number in base
/// `goal`, the own level lowest.
class StopTable {
  public:
    enum class Sees : std::uint8_t {
        leader,    ///< two levels: the player's own and the best of the others
        everyone,  ///< all levels, in playing order
    };

    /// Kernels may read this much of any table, and four bytes from any position.
    static constexpr std::size_t kLeastBytes = 512;

    /// Rolls on everywhere.
    StopTable(const Rules& rules, Sees sees, int players)
        : sees_(sees),
          goal_(rules.goal()),
          digits_(sees == Sees::leader ? 2 : players),
          stride_((rules.choices(0) + 7) / 8) {
        for (int i = 0; i < digits_; ++i) positions_ *= goal_;
        bytes_.resize(std::max(positions_ * stride_ + 4, kLeastBytes));
    }

    Sees sees() const { return sees_; }
    std::size_t positions() const { return positions_; }

    /// Each position has this many bytes, with the bit for one unit lowest.
    int stride() const { return stride_; }
    const std::uint8_t* bytes() const { return bytes_.data(); }

    /// `scores` are in playing order, the player's own first.
    std::size_t position(const Rules& rules, std::span<const int> scores) const {
        return position_by(scores, [&](int score) { return rules.level(score); });
    }

    /// The same for a game that has a quicker way to a score's level.
    template <class Level>
    std::size_t position_by(std::span<const int> scores, Level level) const {
        if (sees_ == Sees::leader) {
            const std::size_t leader = level(*std::max_element(scores.begin() + 1, scores.end()));
            return leader * goal_ + level(scores[0]);
        }
        std::size_t index = 0;
        for (std::size_t place = scores.size(); place-- > 0;) index = index * goal_ + level(scores[place]);
        return index;
    }

    /// The scores of a position, as multiples of the unit. Two if the table sees only the leader.
    Scores scores(const Rules& rules, std::size_t position) const {
        Scores result(digits_);
        for (int& score : result)
            score = rules.unit * static_cast<int>(std::exchange(position, position / goal_) % goal_);
        return result;
    }

    bool stops(std::size_t position, int units) const { return (bytes_[byte(position, units)] & bit(units)) != 0; }
    void set_stop(std::size_t position, int units) { bytes_[byte(position, units)] |= bit(units); }

  private:
    std::size_t byte(std::size_t position, int units) const { return position * stride_ + (units - 1) / 8; }
    static std::uint8_t bit(int units) { return static_cast<std::uint8_t>(1U << (units - 1) % 8); }

    Sees sees_;
    int goal_;
    int digits_;
    int stride_;
    std::size_t positions_ = 1;
    std::vector<std::uint8_t> bytes_;
};

}  // namespace dicelab::race
