// This file defines the random streams. Every random word is a pure function of (seed, set, deal, game, purpose,
// index), computed by Philox4x32-10 (Salmon, Moraes, Dror and Shaw, SC 2011). Nothing is carried from game to game, so
// any game can be played alone, on any thread or machine.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>

namespace dicelab {

enum class Purpose : std::uint32_t {
    dice,           ///< The game rolls these dice.
    refinement,     ///< These are further bits, in the rare turn that the first ones do not settle.
    coin,           ///< A random strategy chooses by these words.
    roll_off,       ///< These dice decide who starts.
    faces,          ///< A replay shows these dice.
    decision_seed,  ///< These seeds are handed to bots and plugins.
    search,         ///< These words decide where `tune` looks.
};

/// Names the randomness of one game. The games of a paired set have the same key.
struct GameKey {
    std::uint64_t seed = 0;
    std::uint64_t set = 0;
    std::uint32_t deal = 0;  ///< This is the rotation when games are unpaired, or else 0. It is below 256.
    std::uint32_t game = 0;  ///< This counts the games of a match from 0. It is below 65536.

    friend constexpr bool operator==(const GameKey&, const GameKey&) = default;

    /// Returns the last word of the Philox counter. The others are the halves of `set` and the number of the call.
    constexpr std::uint32_t tag(Purpose purpose) const {
        return static_cast<std::uint32_t>(purpose) << 24 | deal << 16 | game;
    }
};

using Words = std::array<std::uint32_t, 4>;

namespace philox {
inline constexpr int kRounds = 10;
inline constexpr std::array<std::uint32_t, 2> kMultipliers{0xD2511F53, 0xCD9E8D57};
inline constexpr std::array<std::uint32_t, 2> kKeySteps{0x9E3779B9, 0xBB67AE85};

constexpr Words scramble(Words counter, std::array<std::uint32_t, 2> key) {
#pragma GCC unroll 10
    for (int round = 0; round < kRounds; ++round) {
        const std::uint64_t first = std::uint64_t{kMultipliers[0]} * counter[0];
        const std::uint64_t second = std::uint64_t{kMultipliers[1]} * counter[2];
        counter = {static_cast<std::uint32_t>(second >> 32) ^ counter[1] ^ key[0], static_cast<std::uint32_t>(second),
                   static_cast<std::uint32_t>(first >> 32) ^ counter[3] ^ key[1], static_cast<std::uint32_t>(first)};
        key = {key[0] + kKeySteps[0], key[1] + kKeySteps[1]};
    }
    return counter;
}
}  // namespace philox

class Stream {
  public:
    Stream(const GameKey& key, Purpose purpose) : seed_(key.seed), set_(key.set), tag_(key.tag(purpose)) {}

    /// Returns words 4 * index to 4 * index + 3.
    const Words& call(std::uint32_t index) {
        if (index != cached_) {
            words_ = philox::scramble({low(set_), high(set_), index, tag_}, {low(seed_), high(seed_)});
            cached_ = index;
        }
        return words_;
    }

    std::uint32_t word(std::uint64_t index) { return call(static_cast<std::uint32_t>(index / 4))[index % 4]; }

  private:
    static std::uint32_t low(std::uint64_t value) { return static_cast<std::uint32_t>(value); }
    static std::uint32_t high(std::uint64_t value) { return static_cast<std::uint32_t>(value >> 32); }

    std::uint64_t seed_;
    std::uint64_t set_;
    std::uint32_t tag_;
    std::uint64_t cached_ = ~std::uint64_t{0};
    Words words_{};
};

/// `below` uses this many bits of a word, so that its product fits a 32-bit lane.
inline constexpr int kFractionBits = 26;

/// Returns one of 0 to n - 1, each with a chance within 2^-26 of 1 / n.
constexpr int below(std::uint32_t word, int n) {
    assert(n >= 1 && n <= 64);
    return static_cast<int>((word >> (32 - kFractionBits)) * static_cast<std::uint32_t>(n) >> kFractionBits);
}

/// Rolls fair dice, one after another.
class DieRoller {
  public:
    DieRoller(const GameKey& key, Purpose purpose) : stream_(key, purpose) {}
    int roll() { return 1 + below(stream_.word(next_++), 6); }

  private:
    Stream stream_;
    std::uint64_t next_ = 0;
};

}  // namespace dicelab
