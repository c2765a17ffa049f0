// This file runs backward induction over every position of a game with one or two checkers a side.
//
// A step lowers the pips, so positions are solved by rising pips. The one loop is a roll that moves neither player,
// which ties a position to itself with the other to roll: two linear equations. Under `ladder-after` the turn matters
// as well, and each turn before the ladder is a stage with a table of its own.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "sim/gioul/play.h"

namespace dicelab::gioul {

inline constexpr int kMostSolvedCheckers = 2;

/// This counts the sides of two checkers, each on a point or off.
inline constexpr std::size_t kSmallSides = (kPoints + 1) * (kPoints + 2) / 2;

/// Throws an InputError, about `what`, if the game is too large to solve.
void require_small_game(const Rules& rules, std::string_view what);

constexpr std::size_t small_side_index(const Side& side) {
    const int rear = highest(side.held());
    const int front = side.stacked() != 0 ? rear : highest(side.held() & ~point(rear));
    return static_cast<std::size_t>(rear) * (rear + 1) / 2 + front;
}

/// Returns the first turn, counted from 0, from which all turns are alike.
constexpr std::uint32_t last_stage(const Rules& rules) { return rules.ladder ? rules.plain_turns() : 0; }

/// Holds a value for each position, from the view of the side that is to roll.
template <class Value>
class SmallTable {
  public:
    Value& at(const Side& roller, const Side& other) { return values_[index(roller, other)]; }
    const Value& at(const Side& roller, const Side& other) const { return values_[index(roller, other)]; }

  private:
    static std::size_t index(const Side& roller, const Side& other) {
        return small_side_index(roller) * kSmallSides + small_side_index(other);
    }

    std::vector<Value> values_ = std::vector<Value>(kSmallSides * kSmallSides);
};

/// Calls `visit` once for each two sides that can face each other, in one of their orders, and only after all that have
/// fewer pips. Calls come from several threads.
void for_each_small_position(const Rules& rules, const std::function<void(const Side&, const Side&)>& visit);

/// Holds what a turn is worth to the roller, split at the rolls that move neither player.
template <class Value>
struct TurnValue {
    Value moving{};     ///< This is summed over the other rolls, each times its chance.
    double stalls = 0;  ///< This is the chance of those rolls.
};

/// `value_of` is `Value(const Play&)`, for the roller's play before its first step.
template <class Value, class ValueOf>
TurnValue<Value> value_of_turn(const Rules& rules, const Side& roller, const Side& other, std::uint32_t turn,
                               ValueOf value_of) {
    const bool climbs = rules.ladder_applies(turn);
    TurnValue<Value> value;
    for (const Roll roll : kRolls) {
        const double chance = ways_to_roll(roll) / 36.0;
        const Play play(rules, roller, other, Numbers::of(roll, climbs), false);
        if (play.over() && play.reply(turn).over()) {
            value.stalls += chance;
        } else {
            value.moving = value.moving + value_of(play) * chance;
        }
    }
    return value;
}

/// Returns the value for the roller of `mine` when a stall leads to `theirs` and back. Unary minus must give a value
/// from the other player's view.
template <class Value>
Value close_loop(const TurnValue<Value>& mine, const TurnValue<Value>& theirs) {
    return (mine.moving + -theirs.moving * mine.stalls) * (1 / (1 - mine.stalls * theirs.stalls));
}

}  // namespace dicelab::gioul
