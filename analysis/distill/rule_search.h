// A rule search looks for the lines that give up least in a table of decisions.
#pragma once

#include <memory>

#include "analysis/distill/simple_rule.h"

namespace dicelab {

class RuleSearch {
  public:
    virtual ~RuleSearch() = default;

    /// Has the search use this table from now on, which must outlive that use.
    virtual void use(const DecisionTable& table) = 0;

    /// Returns what the rule gives up in a game of the table.
    virtual double loss(const SimpleRule& rule) const = 0;

    /// Returns up to `most` rules with one more line, the best first. There is none if no line helps.
    virtual std::vector<SimpleRule> longer(const SimpleRule& rule, std::size_t most) const = 0;

    /// Returns the rule with each line in turn replaced by the best, given the others.
    virtual SimpleRule refitted(SimpleRule rule) const = 0;

    /// Returns the rules that have the next round number in one place.
    virtual std::vector<SimpleRule> neighbours(const SimpleRule& rule) const = 0;
};

/// The round numbers that these searches try are chosen to suit `first`. All points are multiples of `unit`.
std::unique_ptr<RuleSearch> make_case_search(RuleForm form, const DecisionTable& first, int unit);
std::unique_ptr<RuleSearch> make_weight_search(const DecisionTable& first);

/// Returns the first option of a decision with the highest worth.
inline std::uint32_t chosen_option(const DecisionTable& table, std::size_t decision, std::span<const float> worths) {
    std::uint32_t best = table.begin_of(decision);
    for (std::uint32_t option = best + 1; option < table.ends[decision]; ++option)
        best = worths[option] > worths[best] ? option : best;
    return best;
}

/// Returns what is given up in a game by always taking that option.
inline double loss_of_worths(const DecisionTable& table, std::span<const float> worths) {
    double total = 0;
    for (std::size_t decision = 0; decision < table.decisions(); ++decision)
        total += table.times[decision] * table.loss[chosen_option(table, decision, worths)];
    return total / table.games;
}

}  // namespace dicelab
