// Before it learns, the expert watches random games to see what the numbers of the game are like.
#pragma once

#include <memory>

#include "sim/turn/state.h"
#include "strategies/turn/expert/knowledge.h"

namespace dicelab::turn {

/// These are the findings that learning needs besides the knowledge itself.
struct Survey {
    std::shared_ptr<Knowledge> knowledge;  ///< It has its method and its scales, and a network of zeros.
    bool has_decisions = false;
    int most_points = 0;  ///< No turn held more.
};

Survey survey_game(const std::shared_ptr<const Rules>& rules, int players, Resources& resources);

/// Returns the state before the first turn of any turn game.
State opening_state(const Rules& rules, int players, int starter = 0);

/// Gives knowledge the repertoire or the solution that its senses need. Returns false if the game has none.
bool equip(Knowledge& knowledge, Resources& resources);

}  // namespace dicelab::turn
