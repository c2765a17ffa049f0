// Pig: one die adds to the turn until the player stops or rolls a 1. docs/rules.md states the game.
#pragma once

#include <cstdint>
#include "sim/dice.h"
#include "sim/race/rules.h"

namespace dicelab::pig {

inline constexpr int kBustFace = 1;

const std::vector<RuleSpec>& rule_specs();
race::Rules make_rules(const RuleValues& values);

/// The dice of one turn. They do not depend on earlier turns, so the games of a pair stay in step.
///
/// The leading 29 bits of a word are a fraction, and its first four digits in base 6 are four dice. Each digit uses up
/// one bit of resolution, which leaves the last within 2^-26 of fair.
class TurnDice {
  public:
    static constexpr int kBits = 29;
    static constexpr int kDicePerWord = 4;
    static constexpr int kDicePerCall = 4 * kDicePerWord;

    /// The Philox call that holds die number `die` of a turn, both from 0. Turns stay below 2^24.
    static constexpr std::uint32_t call(std::uint32_t turn, int die) {
        return static_cast<std::uint32_t>(die / kDicePerCall) << 24 | turn;
    }

    TurnDice(Stream& stream, std::uint32_t turn) : stream_(stream), turn_(turn) {}

    int roll() {
        if (rolled_ % kDicePerWord == 0)
            fraction_ = stream_.call(call(turn_, rolled_))[rolled_ / kDicePerWord % 4] >> (32 - kBits);
        ++rolled_;
        fraction_ = (fraction_ & ((1U << kBits) - 1)) * 6;
        return 1 + static_cast<int>(fraction_ >> kBits);
    }

  private:
    Stream& stream_;
    std::uint32_t turn_;
    std::uint32_t fraction_ = 0;
    int rolled_ = 0;
};

}  // namespace dicelab::pig
