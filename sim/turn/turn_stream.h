#pragma once

#include "sim/dice.h"

namespace dicelab::turn {

/// Gives the words of one turn. They do not depend on earlier turns, so the games of a set stay in step. A turn game
/// has no matches, so the key's number of the game extends the count of words.
class TurnStream {
  public:
    TurnStream(const GameKey& key, Purpose purpose, std::uint32_t turn) : key_(key), purpose_(purpose), turn_(turn) {}

    /// Returns the index in the game's stream of a turn's call number `call`.
    static std::uint32_t call_index(std::uint32_t call, std::uint32_t turn) { return call << 24 | turn; }

    std::uint32_t word(std::uint32_t index) {
        if (const std::uint32_t call = index / 4; call != call_) {
            call_ = call;
            key_.game = call >> 8 & 0xFFFF;
            words_ = Stream(key_, purpose_).call(call_index(call, turn_));
        }
        return words_[index % 4];
    }

    std::uint32_t next() { return word(used_++); }

    /// Returns a number above 0 and below 1.
    double fraction() { return (next() + 0.5) * 0x1p-32; }

  private:
    GameKey key_;
    Purpose purpose_;
    std::uint32_t turn_;  // This is below 2^24.
    std::uint32_t used_ = 0;
    std::uint32_t call_ = ~0U;  // This call gave the words.
    Words words_{};
};

}  // namespace dicelab::turn
