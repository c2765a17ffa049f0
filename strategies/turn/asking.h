#pragma once

#include "sim/turn/strategy.h"
#include "strategies/outside/outsider.h"

namespace dicelab::turn {

/// Numbers the words on a game's dice in sorted order. A plugin gets the first as `first_number`, and so on.
struct WordNumbers {
    explicit WordNumbers(const Graph& graph);

    int number_of(const Face& face) const;

    std::vector<std::string> words;
    int first_number = 1;  ///< This is above every face that is a number.
};

/// Returns a strategy that puts each decision to a plugin or a bot.
std::shared_ptr<const Strategy> make_asking(std::unique_ptr<Outsider> outsider, const Rules& rules);

}  // namespace dicelab::turn
