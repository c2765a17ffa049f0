// A matchup with one or two checkers a side can be solved exactly.
#pragma once

#include <array>

#include "sim/gioul/turn.h"

namespace dicelab::gioul {

/// Prospects are one player's chances of each end of a game, and the game's mean length.
struct Prospects {
    double win = 0;
    double loss = 0;
    double double_win = 0;
    double double_loss = 0;
    double turns = 0;

    /// Returns the prospects of the other player.
    constexpr Prospects operator-() const { return {loss, win, double_loss, double_win, turns}; }

    constexpr Prospects operator+(const Prospects& other) const {
        return {win + other.win, loss + other.loss, double_win + other.double_win, double_loss + other.double_loss,
                turns + other.turns};
    }

    constexpr Prospects operator*(double chance) const {
        return {win * chance, loss * chance, double_win * chance, double_loss * chance, turns * chance};
    }
};

/// Returns the prospects of seat 0, by the seat that starts. Throws an InputError if the game is too large, or if the
/// steps of a strategy other than `random` turn out to depend on its coin.
std::array<Prospects, 2> solve_matchup(const Rules& rules, const Position& start, const Seats& seats);

}  // namespace dicelab::gioul
