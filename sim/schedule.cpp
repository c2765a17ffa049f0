#include "sim/schedule.h"

#include <algorithm>
#include <span>

namespace dicelab {

void Schedule::require_fit(int players) const {
    if (players < 1 || players > kMostPlayers)
        throw InputError("a table has 1 to {} players, not {}", kMostPlayers, players);
    if (match_to < 0 || match_to > kLongestMatch)
        throw InputError("a match goes to {} points at most, not to {}", kLongestMatch, match_to);
    if (match_to > 0 && players != 2) throw InputError("a match is between 2 players, not {}", players);
}

Entry Schedule::entry(std::uint64_t index, int players) const {
    const int rotation = static_cast<int>(index % rotations(players));
    const GameKey entry_key = key(index / rotations(players), rotation);
    return {entry_key, first == First::rolled ? roll_off(entry_key, players) : rotation};
}

int roll_off(const GameKey& key, int players, std::vector<std::vector<int>>* rounds) {
    DieRoller roller(key, Purpose::roll_off);
    std::array<int, kMostPlayers> faces{};
    const std::span dice(faces.data(), players);
    for (int best = 0;;) {
        for (int& die : dice) die = die == best ? roller.roll() : 0;
        if (rounds != nullptr) rounds->emplace_back(dice.begin(), dice.end());
        const auto leader = std::max_element(dice.begin(), dice.end());
        best = *leader;
        if (std::count(dice.begin(), dice.end(), best) == 1) return static_cast<int>(leader - dice.begin());
    }
}

}  // namespace dicelab
