// A grid of matchups, and which of its cells are best.
#pragma once

#include "analysis/placeholders.h"
#include "analysis/plan.h"

namespace dicelab {

/// A list, separated by commas, or by semicolons if it has any. An item `from..to[:step]` is a range.
std::vector<std::string> expand_values(const Varied& varied);

/// Every choice of one value for each name, the last name changing fastest. An InputError past kMostMatchups.
std::vector<std::vector<std::string>> grid(std::span<const Varied> varied);

/// Cells that differ only in the subject's own strategy.
struct SweepGroup {
    std::vector<std::size_t> matchups;
    std::size_t best = 0;
    std::vector<std::size_t> as_good{};    ///< those that cannot be told from the best
    std::optional<std::size_t> fastest{};  ///< the one that clearly scores the most points a turn

    std::size_t pairs() const { return matchups.size() * (matchups.size() - 1) / 2; }
};

struct SweepRanking {
    int subject = 0;           ///< the first seat whose strategy is varied, or else the first
    std::vector<bool> is_own;  ///< by varied name: whether it stands in the subject's strategy
    std::vector<SweepGroup> groups;
};

/// The first seat whose strategy is varied, or else the first.
int subject_of(const Plan& plan);

SweepRanking rank_sweep(const Study& study);

}  // namespace dicelab
