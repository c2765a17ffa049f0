#pragma once

#include "strategies/turn/exact/solution.h"

namespace dicelab::turn {

/// Finds the values of a component under fixed distributions.
class ComponentEquations {
  public:
    /// `places` tells, for each position of the solution, its place in its own component.
    ComponentEquations(std::span<const std::uint32_t> positions, std::span<const std::uint32_t> places, int players)
        : positions_(positions), places_(places), players_(players) {}

    struct Term {
        double chance;
        std::uint32_t position;
        int seats_on;
    };

    void begin_position() {
        known_.resize(known_.size() + players_);
        exits_.push_back(0);
        ends_.push_back(terms_.size());
    }
    void add_known(double chance, const Values& values) {
        for (int place = 0; place < players_; ++place)
            known_[known_.size() - players_ + place] += chance * values[place];
    }
    void add_exit(double chance) { exits_.back() += chance; }
    void add_term(Term term) {
        terms_.push_back(term);
        ++ends_.back();
    }

    /// Solves for the values of the component's positions in `found`. Returns the most turns that a game then stays in
    /// the component on average; or 0 if it leaves soon; or infinity if there is no solution, since it may never leave.
    /// A stay of more than `endless` turns counts as never leaving.
    double solve(Findings& found, double endless) const;

    /// Returns the largest change of a value. It is relative for values above 1.
    static double change_between(std::span<const double> before, std::span<const double> after) {
        double change = 0;
        for (std::size_t place = 0; place < before.size(); ++place)
            change = std::max(change, std::abs(after[place] - before[place]));
        return change / std::max(1.0, std::abs(after[0]));
    }

  private:
    bool is_left_soon() const;
    bool sweep(Findings& found) const;
    std::optional<double> eliminate(Findings& found, double endless) const;

    std::span<const std::uint32_t> positions_;
    std::span<const std::uint32_t> places_;
    int players_;
    std::vector<double> known_;
    std::vector<double> exits_;
    std::vector<std::size_t> ends_;
    std::vector<Term> terms_;
};

}  // namespace dicelab::turn
