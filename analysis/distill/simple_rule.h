// A simple rule is a few lines that a person can remember. It is written as a strategy, and in words.
#pragma once

#include <optional>
#include <span>

#include "analysis/distill/decisions.h"

namespace dicelab {

/// A threshold of this size means to roll on for as long as the rules allow.
inline constexpr double kNeverStop = 1'000'000;

struct RuleCondition {
    std::size_t term = 0;
    bool is_at_least = true;  ///< Otherwise the term is at most the bound.
    double bound = 0;

    bool holds(float value) const {
        return is_at_least ? value >= static_cast<float>(bound) : value <= static_cast<float>(bound);
    }
};

/// A feature is a term as it is, or only where the option stops, or whether it has one value.
struct RuleFeature {
    std::size_t term = 0;
    bool only_at_stop = false;
    std::optional<double> equals{};

    friend bool operator==(const RuleFeature&, const RuleFeature&) = default;
};

/// A case has conditions, but for the last. A weight has a feature.
struct RuleLine {
    double number = 0;
    std::vector<RuleCondition> conditions{};
    RuleFeature feature{};
};

struct SimpleRule {
    RuleForm form = RuleForm::thresholds;
    std::vector<RuleLine> lines{};

    /// Returns a `stop-if:` or `maximize:` text. A threshold that is never reached is written as `never`.
    std::string strategy(std::span<const RuleTerm> terms, const std::string& never) const;

    /// Returns a sentence that says how to read the rule, and then a text for each line.
    std::vector<std::string> in_words(std::span<const RuleTerm> terms) const;
};

/// Under prices, this is what an option is worth before its price.
inline constexpr std::string_view kBaseOfPrices = "stops ? points : (1 - bust_chance) * points";

/// Writes a round number, with no exponent.
std::string round_text(double number);

}  // namespace dicelab
