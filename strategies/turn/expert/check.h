// An expert is checked after learning, on fresh dice, against the simple strategies that its game has.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "strategies/turn/expert/survey.h"

namespace dicelab::turn {

/// A duellist is a strategy with its name, and with the work that its turn takes.
struct Duellist {
    std::string name;
    std::shared_ptr<const Strategy> strategy;
    double work_of_turn = 0;
};

/// Returns the best threshold and `optimal:goal=points` where the game has those, and otherwise `random`. Finding the
/// threshold takes about so much work.
std::vector<Duellist> find_opponents(const Survey& survey, double work, Resources& resources);

/// Measures the survey's expert against an opponent, with about so much work.
Yardstick measure_expert(const Survey& survey, const Duellist& opponent, double work);

/// Returns a few sentences that say how the player with this name was measured. They are empty if it was not.
std::string describe_check(const Knowledge& knowledge, const std::string& name);
/// Says that the player is weaker than a yardstick. It must have failed.
std::string describe_failure(const Knowledge& knowledge, const std::string& name);

}  // namespace dicelab::turn
