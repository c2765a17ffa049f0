// This file writes and reads positions, rolls and steps as text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/gioul/play.h"

namespace dicelab::gioul {

/// Writes a side like `24:14 19:1`, or `-` with no checker left.
std::string to_text(const Side& side);

/// Writes a position like `24:14 19:1/24:15`.
std::string to_text(const Position& position);

/// Writes a roll like `6-1`.
std::string to_text(Roll roll);

/// Writes numbers like `5 6 6 6 6`.
std::string to_text(Numbers numbers);

/// Writes steps like `24/18 3/off`.
std::string to_text(const StepList& steps);

/// Writes the steps of a double as people do, with one move for each checker, like `24/7 24/4(2) 6/off`. Those of an
/// ordinary roll stay as they are.
std::string to_short_text(const StepList& steps, bool is_double);

/// Reads a side. Checkers that are not listed have been borne off.
Side parse_side(std::string_view text, const Rules& rules);

/// Reads a position to play from. Both sides must have a checker left, and no point may be shared.
Position parse_position(std::string_view text, const Rules& rules);

/// Reads a roll like `6-1` or `61`.
Roll parse_roll(std::string_view text);

/// Reads rolls separated by spaces or commas.
std::vector<Roll> parse_rolls(std::string_view text);

/// Draws the board from the first side's view, with its checkers as X and the other's as O.
std::string draw_board(const Position& position, Direction direction);

}  // namespace dicelab::gioul
