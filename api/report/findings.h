#pragma once

#include <string>

#include "analysis/report/measures.h"
#include "strategies/game.h"

namespace dicelab::api {

struct ReportedVariant {
    std::string name;               ///< The name reads like `e=round n=3`. It is empty if nothing is varied.
    std::string name_at_its_table;  ///< This leaves out the names that set the number of players.
    MatchupFacts facts;
    bool has_weak_player = false;  ///< Its expert has failed to learn it, so it gets no verdict.
    Measures measures{};
};

/// Returns a few sentences, which claim only what the intervals show.
std::string describe_report(std::span<const ReportedVariant> variants, double confidence);

}  // namespace dicelab::api
