#pragma once

#include "sim/dice.h"

namespace dicelab::run_for_it {

/// A coin is a strategy's own randomness. Each decision that a turn could hold has a bit to itself, so one player's
/// choices neither disturb nor reveal the dice or another's coin.
class Coin {
  public:
    explicit Coin(const GameKey& key) : key_(key), stream_(key, Purpose::coin) {}

    /// One Philox call holds the flips of four turns, a word for each.
    static constexpr std::uint32_t call(std::uint32_t turn) { return turn / 4; }

    bool flip(std::uint32_t turn, int run) { return (stream_.call(call(turn))[turn % 4] >> (run - 1) & 1) != 0; }

    /// Returns a whole word that is fixed for one decision. Turns stay below 2^24.
    std::uint32_t seed(std::uint32_t turn, int run) const {
        return Stream(key_, Purpose::decision_seed).call(static_cast<std::uint32_t>(run / 4) << 24 | turn)[run % 4];
    }

  private:
    GameKey key_;
    Stream stream_;
};

}  // namespace dicelab::run_for_it
