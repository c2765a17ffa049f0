// A stop table is a strategy as the kernel plays it: for each position, the runs at which it stops.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "sim/run_for_it/chains.h"

namespace dicelab::run_for_it {

/// A position is a list of levels (see `Rules::level`), the player's own first, read as the digits of a number in base
/// `goal`, the own level lowest. It has one byte, whose bits are those of a chain.
class StopTable {
  public:
    enum class Sees : std::uint8_t {
        leader,    ///< There are two levels: the player's own and the best of the others.
        everyone,  ///< All levels count, in playing order.
    };

    /// Kernels may read this much of any table, and four bytes from any position.
    static constexpr std::size_t kLeastBytes = 512;

    /// `stops` has a byte for each position.
    StopTable(Sees sees, int goal, std::vector<std::uint8_t> stops)
        : sees_(sees), goal_(goal), positions_(stops.size()), bytes_(std::move(stops)) {
        bytes_.resize(std::max(positions_ + 4, kLeastBytes));
    }

    Sees sees() const { return sees_; }
    std::size_t positions() const { return positions_; }
    const std::uint8_t* bytes() const { return bytes_.data(); }

    /// `scores` are in playing order, the player's own first.
    Chain stops_at(const Rules& rules, std::span<const int> scores) const {
        if (sees_ == Sees::leader)
            return bytes_[rules.level(*std::max_element(scores.begin() + 1, scores.end())) * goal_ +
                          rules.level(scores[0])];
        std::size_t position = 0;
        for (std::size_t place = scores.size(); place-- > 0;) position = position * goal_ + rules.level(scores[place]);
        return bytes_[position];
    }

  private:
    Sees sees_;
    std::size_t goal_;
    std::size_t positions_;
    std::vector<std::uint8_t> bytes_;
};

/// Describes a strategy in the terms that the vector kernel can play.
struct LanePolicy {
    enum class Kind : std::uint8_t {
        none,   ///< Only the plain engine can play it.
        fixed,  ///< It stops at the runs of `stops`, whatever the scores.
        coin,   ///< It stops when `Coin::flip` says so.
        table,  ///< It looks each position up in `table`.
    };

    Kind kind = Kind::none;
    Chain stops = 0;
    const StopTable* table = nullptr;
    std::string_view obstacle{};  ///< This says why the kind is `none`, with the strategy as its subject.
};

}  // namespace dicelab::run_for_it
