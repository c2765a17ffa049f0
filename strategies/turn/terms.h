#pragma once

#include <cstdint>
#include <span>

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

/// Returns whether a turn's memory may not have this name.
bool is_reserved_name(std::string_view name);

/// Outside the game file, a name of the memory is itself, or `turn.NAME` where that is among `taken`.
std::string outer_name(const std::string& name, std::span<const std::string> taken);

}  // namespace dicelab::turn
