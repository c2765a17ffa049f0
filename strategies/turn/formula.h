#pragma once

#include "strategies/expression.h"
#include "strategies/turn/sheet_terms.h"

namespace dicelab::turn {

/// A formula is an expression over the common terms, then the memory, and then the rolls of the turn if they are called
/// `run`.
class Formula {
  public:
    /// Throws an InputError if the expression is wrong, or names what means nothing under the rules.
    Formula(const std::string& text, const Rules& rules, int players, bool is_per_choice);

    std::optional<Sight> sight(bool catches_up) const;
    static constexpr std::string_view kWhyNoSight = "reads run, which the points of the turn do not tell";

    /// The points are as after `for_points`, and the memory as after `for_memory`.
    double evaluate(const Decision& decision, const Choice& for_points, const Choice& for_memory) const;

    /// Gives the value of each of the decision's choices, which is faster than one at a time.
    void evaluate_choices(const Decision& decision, std::span<double> results) const;

  private:
    // A row has a value for each term.
    static void set_standing(const Decision& decision, std::span<double> row);
    void set_choice(const Decision& decision, const Choice& for_points, const Choice& for_memory,
                    std::span<double> row) const;

    std::vector<HelpEntry> terms(const Rules& rules) const;

    bool counts_rolls_;
    bool is_per_choice_;
    SheetTerms on_sheets_;
    std::vector<bool> is_used_on_sheets_;
    Expression expression_;
    std::size_t width_;
    bool sees_rolls_ = false;
};

}  // namespace dicelab::turn
