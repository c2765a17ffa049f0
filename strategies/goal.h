#pragma once

#include <cstdint>

namespace dicelab {

/// Says what a player tries to get the most of: wins, or own points minus the opponent's.
enum class Goal : std::uint8_t { wins, points };

}  // namespace dicelab
