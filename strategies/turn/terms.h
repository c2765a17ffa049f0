#pragma once

#include <cstdint>
#include <span>

#include "sim/turn/layout.h"
#include "strategies/help_entry.h"

namespace dicelab::turn {

/// The terms are what expressions see besides the turn's memory, in this order. Only `maximize` sees the last two.
enum Term : std::uint8_t {
    kPoints,
    kScore,
    kOpponent,
    kLead,
    kNeed,
    kTarget,
    kPlayers,
    kRoundNumber,
    kLastTurn,
    kBustChance,
    kGain,
    kStops,
    kTermCount
};

const std::vector<HelpEntry>& common_terms();

/// Returns what expressions see of a game's sheets, board and features, for `list`.
std::vector<HelpEntry> terms_of(const Layout& layout);

/// Returns whether expressions use this word for a function, an operator or a part of a position.
bool is_word_of_expressions(std::string_view name);

/// Returns whether a turn's memory may not have this name.
bool is_reserved_name(std::string_view name);

/// Outside the game file, a name of the memory is itself, or `turn.NAME` where that is among `taken`.
std::string outer_name(const std::string& name, std::span<const std::string> taken);

}  // namespace dicelab::turn
