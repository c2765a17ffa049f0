// Simple rules are fitted to decisions that came up in games, with what an evaluator says that each option gives up.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/matchup.h"
#include "sim/schedule.h"

namespace dicelab {

/// A rule's lines are cases with a threshold each, or cases with a price for rolling on, or weighted terms.
enum class RuleForm : std::uint8_t { thresholds, prices, weights };

/// A term is a number that a rule may look at.
struct RuleTerm {
    std::string text;     ///< An expression writes it in this way.
    std::string meaning;  ///< This is a noun phrase, such as `your score`.
    /// If this is set, it words the condition that the term is at least, or else at most, the bound.
    std::function<std::string(bool is_at_least, double bound)> word{};
};

/// Under thresholds and prices, a rule takes the first option with the highest worth. That is the option's base, and
/// the number of the first case that fits it if it goes on.
struct DecisionTable {
    // These are by option. The options of a decision lie together.
    std::vector<std::vector<float>> terms;  ///< Each term has a column.
    std::vector<float> base;
    std::vector<float> loss;
    std::vector<std::uint8_t> goes_on;

    // These are by decision.
    std::vector<std::uint32_t> ends;  ///< Its options end here.
    std::vector<float> times;         ///< It came up so often.

    double games = 0;

    std::size_t decisions() const { return ends.size(); }
    std::uint32_t begin_of(std::size_t decision) const { return decision == 0 ? 0 : ends[decision - 1]; }

    /// Ends a decision, whose options have the worths in `loss`. It turns those into losses against `best`.
    void end_decision(double best, double count);
    void append(const DecisionTable& more);
};

/// Says which games a sample comes from. They go on until they have had about `decisions`.
struct Sampling {
    Schedule schedule;
    std::uint64_t first_entry = 0;
    std::uint64_t decisions = 0;
};

/// A sampler knows one variant, and has its evaluator.
class DecisionSampler {
  public:
    virtual ~DecisionSampler() = default;

    /// Returns the forms that suit the decisions of the first seat. There are none if it has nothing to choose.
    virtual std::vector<RuleForm> forms(const Matchup& table) const = 0;
    virtual std::vector<RuleTerm> terms(RuleForm form) const = 0;

    /// Returns the number that divides all points.
    virtual int unit() const { return 1; }

    /// Returns whether expressions can name a `target`, at which a turn stops by itself.
    virtual bool has_target() const { return false; }

    /// Returns what a rule of this form does besides its lines, as sentences with a space before each.
    virtual std::string proviso(RuleForm /*form*/) const { return {}; }

    /// Returns how many decisions a sample can afford in a second or so.
    virtual std::uint64_t usual_decisions() const = 0;

    /// Plays games at the table, and returns the decisions of its first seat.
    virtual DecisionTable sample(RuleForm form, const Matchup& table, const Sampling& sampling) const = 0;
};

}  // namespace dicelab
