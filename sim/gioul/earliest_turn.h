// This file works out how far a game must be for a position to arise. Under `ladder-after` that decides whether a
// double climbs.
#pragma once

#include "sim/gioul/board.h"

namespace dicelab::gioul {

/// Returns the first turn, from 1, before which the rolls could have moved as many pips as both sides have moved. The
/// first side is to roll.
int earliest_turn(const Rules& rules, const Position& position);

/// Returns the turn at which play begins from a position for which none was given: the first at the start, and the
/// first with the ladder where the plain rolls must be over. Any other position could be either, and is an InputError.
/// It is known from elsewhere that the turn is `least` or later.
int implied_turn(const Rules& rules, const Position& position, int least = 1);

/// Returns whether the turn of the game makes any difference under these rules.
constexpr bool turn_matters(const Rules& rules) { return rules.ladder && rules.ladder_after > 0; }

}  // namespace dicelab::gioul
