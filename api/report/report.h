#pragma once

#include "analysis/report/measures.h"
#include "api/arguments.h"

namespace dicelab::api {

/// What a family gives to a report on one of its games.
struct Reporter {
    std::uint64_t usual_games;
    /// The strongest kind of strategy that is quick to have at all of these tables.
    std::string (*strongest)(const Game&, std::span<const Lineup>, Resources&);
    Prepared (*prepare)(const Game&, const Lineup&, Resources&);
    Measures (*measure)(const dicelab::Matchup&, const Trial&);
};

Task prepare_report(const Arguments& arguments, const Reporter& reporter);

}  // namespace dicelab::api
