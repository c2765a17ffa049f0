#pragma once

#include <string>

#include "analysis/report/measures.h"
#include "strategies/game.h"

namespace dicelab::api {

struct ReportedVariant {
    std::string name;               ///< `e=round n=3`; empty if nothing is varied
    std::string name_at_its_table;  ///< without the names that set the number of players
    MatchupFacts facts;
    bool has_weak_player = false;  ///< It is played by a fallback that ignores the scores, and gets no verdict.
    Measures measures{};
};

/// A few sentences, which claim only what the intervals show.
std::string describe_report(std::span<const ReportedVariant> variants, double confidence);

}  // namespace dicelab::api
