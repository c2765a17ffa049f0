// A schedule says how games are grouped into sets and matches, who starts each, and which dice it gets.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/dice.h"
#include "sim/match_score.h"

namespace dicelab {

inline constexpr std::uint64_t kMostGames = 1'000'000'000'000'000;

enum class First : std::uint8_t { rotate, listed, rolled };

inline const std::vector<std::string> kFirstNames{"rotate", "listed", "rolled"};

/// Says where an entry, a game or a whole match, lies in a run.
struct Entry {
    GameKey key;
    int starter = 0;
};

struct Schedule {
    std::uint64_t seed = 1;
    First first = First::rotate;
    bool paired = true;  ///< If set, the rotations of a set share their dice.
    int match_to = 0;    ///< A value of 0 means single games.

    /// Returns the number of entries in a set.
    int rotations(int players) const { return first == First::rotate ? players : 1; }

    /// Returns how many whole sets it takes to hold `entries`.
    std::uint64_t sets_for(std::uint64_t entries, int players) const {
        return (entries + rotations(players) - 1) / rotations(players);
    }

    GameKey key(std::uint64_t set, int rotation) const {
        return {seed, set, paired ? 0 : static_cast<std::uint32_t>(rotation), 0};
    }

    /// Throws an InputError if so many players cannot play in this way.
    void require_fit(int players) const;

    /// `index` counts from 0.
    Entry entry(std::uint64_t index, int players) const;

    friend bool operator==(const Schedule&, const Schedule&) = default;
};

/// Each player rolls a die and tied leaders roll again. Returns the seat that starts. If `rounds` is given it gets
/// the dice of each round, with 0 for a player who is out.
int roll_off(const GameKey& key, int players, std::vector<std::vector<int>>* rounds = nullptr);

}  // namespace dicelab
