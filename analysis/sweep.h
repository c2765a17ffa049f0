// A sweep plays a grid of matchups and finds which of its cells are best.
#pragma once

#include "analysis/placeholders.h"
#include "analysis/plan.h"

namespace dicelab {

/// Expands a list that is separated by commas, or by semicolons if it has any. An item `from..to[:step]` is a range.
std::vector<std::string> expand_values(const Varied& varied);

/// Returns every choice of one value for each name, the last name changing fastest. Throws an InputError if there are
/// more than kMostMatchups.
std::vector<std::vector<std::string>> grid(std::span<const Varied> varied);

/// A group holds cells that differ only in the subject's own strategy.
struct SweepGroup {
    std::vector<std::size_t> matchups;
    std::size_t best = 0;
    std::vector<std::size_t> as_good{};    ///< These cannot be told from the best.
    std::optional<std::size_t> fastest{};  ///< This one clearly scores the most points a turn.

    std::size_t pairs() const { return matchups.size() * (matchups.size() - 1) / 2; }
};

struct SweepRanking {
    int subject = 0;           ///< This is the seat that `subject_of` returns.
    std::vector<bool> is_own;  ///< Each varied name has a flag: whether it stands in the subject's strategy.
    std::vector<SweepGroup> groups;
};

/// Returns the first seat whose strategy is varied, or seat 0 if none is.
int subject_of(const Plan& plan);

SweepRanking rank_sweep(const Study& study);

}  // namespace dicelab
