#pragma once

#include <string>

#include "analysis/report/measures.h"
#include "strategies/game.h"

namespace dicelab::api {

struct Variant {
    std::string name;               ///< `e=round n=3`; empty if nothing is varied
    std::string name_at_its_table;  ///< without the names that set the number of players
    MatchupFacts facts;
    Measures measures{};
};

/// A few sentences, which claim only what the intervals show.
std::string describe_report(std::span<const Variant> variants, double confidence);

}  // namespace dicelab::api
