// This file gives the dice of a whole turn in one draw. The lengths that the run would reach if the player never
// stopped do not depend on the strategy, so a turn is one of 64 chains, picked by an alias table.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "sim/dice.h"
#include "sim/run_for_it/rules.h"

namespace dicelab::run_for_it {

/// Bit n - 1 is set if a roll leaves the run at length n. After the last, unless that is 6, comes a bust.
using Chain = std::uint32_t;

inline constexpr std::size_t kChains = 64;

/// Returns the lengths of at least so many dice, and always the run of six.
constexpr Chain lengths_from(int dice) { return kChains - (1U << (std::clamp(dice, 1, kDice) - 1)); }

/// A draw has 32 bits: a column of the table, and 26 to compare with its threshold. The column and the 10 leading
/// bits settle 1,023 draws in 1,024, so the dice stream holds only those 16, and a Philox call serves eight turns.
/// The others come from the refinement stream when needed.
class ChainTable {
  public:
    static constexpr std::uint32_t kTurnsPerCall = 8;
    static constexpr std::uint32_t kColumnBits = 0x3F;

    static const ChainTable& of(Retry retry);

    /// Turn t takes byte t % 4 of two neighbouring words. The first has the column below two bits of the fraction,
    /// and the second the eight bits that lead those.
    Chain draw(const GameKey& key, Stream& dice, std::uint32_t turn) const {
        const Words& words = dice.call(turn / kTurnsPerCall);
        const std::uint32_t pair = turn / 4 % 2 * 2;
        const std::uint32_t low = words[pair] >> 8 * (turn % 4) & 0xFF;
        const std::uint32_t high = words[pair + 1] >> 8 * (turn % 4) & 0xFF;
        const bool is_tied = (leading_fraction(low, high) ^ thresholds_[low & kColumnBits]) >> 16 == 0;
        return pick(low, high, is_tied ? Stream(key, Purpose::refinement).word(turn) : 0);
    }

    /// Returns the chain for those two bytes and the turn's word of the refinement stream.
    Chain pick(std::uint32_t low, std::uint32_t high, std::uint32_t refinement) const {
        const std::uint32_t column = low & kColumnBits;
        const std::uint32_t fraction = leading_fraction(low, high) | refinement >> 16;
        // This selects by arithmetic, since a branch here would be guessed wrong half the time.
        const std::uint32_t keeps = -static_cast<std::uint32_t>(fraction < thresholds_[column]);
        return (column & keeps) | (low_bytes_[column] & kColumnBits & ~keeps);
    }

    /// Returns the chance that `draw` gives this chain.
    double chance(Chain chain) const;

    /// These are by column, laid out as a draw is: the alias below two bits of the threshold, and the threshold's
    /// leading eight.
    const std::array<std::uint8_t, kChains>& low_bytes() const { return low_bytes_; }
    const std::array<std::uint8_t, kChains>& high_bytes() const { return high_bytes_; }

  private:
    explicit ChainTable(Retry retry);
    static std::uint32_t leading_fraction(std::uint32_t low, std::uint32_t high) {
        return (high << 2 | low >> 6) << 16;
    }
    void set_column(Chain column, std::uint32_t threshold, Chain alias);

    alignas(16) std::array<std::uint8_t, kChains> low_bytes_{};
    alignas(16) std::array<std::uint8_t, kChains> high_bytes_{};
    std::array<std::uint32_t, kChains> thresholds_{};
};

/// Returns the chance of a chain under the rules.
double exact_chance(Chain chain, Retry retry);

}  // namespace dicelab::run_for_it
