// Positions, rolls and steps as text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/gioul/play.h"

namespace dicelab::gioul {

/// `24:14 19:1`, or `-` with no checker left.
std::string to_text(const Side& side);

/// `24:14 19:1/24:15`
std::string to_text(const Position& position);

/// `6-1`
std::string to_text(Roll roll);

/// `5 6 6 6 6`
std::string to_text(Numbers numbers);

/// `24/18 3/off`
std::string to_text(const StepList& steps);

/// Checkers that are not listed have been borne off.
Side parse_side(std::string_view text, const Rules& rules);

/// A position to play from: both sides have a checker left, and no point is shared.
Position parse_position(std::string_view text, const Rules& rules);

/// `6-1` or `61`
Roll parse_roll(std::string_view text);

/// Rolls separated by spaces or commas.
std::vector<Roll> parse_rolls(std::string_view text);

/// The board from the first side's view, with its checkers as X and the other's as O.
std::string draw_board(const Position& position, Direction direction);

}  // namespace dicelab::gioul
