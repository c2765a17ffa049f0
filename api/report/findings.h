// Findings answer a designer's questions in plain words. They judge by the size of what was measured, and name no
// strategy.
#pragma once

#include <string>

#include "analysis/distill/distill.h"

namespace dicelab::api {

struct ReportedVariant {
    std::string name;  ///< The name reads like `3 players, ending round`. It is empty if nothing is varied.
    std::string name_at_its_table;  ///< This leaves out the number of players.
    MatchupFacts facts;
    bool has_weak_player = false;  ///< Its expert has failed to learn it, so it gets no verdict.
    Measures measures{};
    std::optional<DistilledRule> simple_rule{};
    std::string best_player{};   ///< The simple rule was measured against this strategy.
    bool awaits_expert = false;  ///< There is no simple rule, since an expert would have had to learn first.
};

struct Finding {
    std::string question;
    std::string verdict;  ///< This is a few words, and `detail` has the figures behind them.
    std::string detail;
    std::vector<std::string> list{};
};

/// Returns the findings on one variant, or else on how several compare.
std::vector<Finding> findings_of(std::span<const ReportedVariant> variants, double confidence);

/// Returns the sentences that say who played and what was assumed.
std::vector<std::string> method_of(std::span<const ReportedVariant> variants, const Trial& trial);

/// Returns all that for a terminal.
std::string describe_report(std::span<const ReportedVariant> variants, const Trial& trial);

}  // namespace dicelab::api
