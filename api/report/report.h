#pragma once

#include "analysis/report/measures.h"
#include "api/arguments.h"

namespace dicelab::api {

/// Who plays a variant for which no strategy was given.
struct DefaultPlayer {
    std::string strategy;
    bool ignores_scores = false;  ///< Its games then say nothing about the seats.
};

/// What a family gives to a report on one of its games.
struct Reporter {
    std::uint64_t usual_games;
    /// Returns the strongest strategy that is quick to have at this table.
    DefaultPlayer (*strongest)(const Game&, const Lineup&, Resources&);
    Prepared (*prepare)(const Game&, const Lineup&, Resources&);
    Measures (*measure)(const dicelab::Matchup&, const Trial&);
};

Task prepare_report(const Arguments& arguments, const Reporter& reporter);

}  // namespace dicelab::api
