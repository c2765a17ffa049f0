// This file solves the equations of a loop, whose states lead to each other by chance until one of them is left for
// good.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace dicelab::turn {

/// Solves an absorbing Markov chain. It eliminates one state after another without ever subtracting (Grassmann, Taksar
/// and Heyman, 1985), so a loop that is left once in 10^15 times keeps all its digits. A chain that is too large for
/// that is swept instead, as often as it takes to leave a chance below 1e-17 in it.
class AbsorbingChain {
  public:
    struct Step {
        std::uint32_t to;
        double chance;
    };
    struct State {
        std::vector<Step> steps;
        double exit = 0;  ///< This is the chance of leaving the chain in one step.
    };

    /// The work is least if most steps lead to earlier states. Throws an InputError if neither method can finish.
    explicit AbsorbingChain(std::vector<State> states);

    /// Returns a state from which the chain is never left, if there is one. Chance that comes there counts for nothing.
    std::optional<std::uint32_t> trap() const { return trap_; }

    /// Takes what each visit to a state earns, and returns what is earned in all from each state on.
    std::vector<double> values(std::vector<double> rewards) const;
    /// Takes the chance that enters at each state, and returns the mean number of visits to each.
    std::vector<double> visits(std::vector<double> entries) const;

  private:
    /// This is a state's equation once the earlier states have been put into it.
    struct Equation {
        std::vector<Step> earlier;  // It took so much of each earlier equation.
        std::vector<Step> later;    // It goes to these when it does not come back. With `exit`, they add up to 1.
        double exit = 0;
        double stay = 0;  // This is the mean number of visits before it does not come back.
    };

    bool eliminate();
    void count_sweeps();
    void sweep(std::span<const double> rewards, std::span<double> values) const;

    std::vector<State> states_;
    std::vector<Equation> equations_;  // There are none if the chain is swept.
    std::size_t sweeps_ = 0;
    std::optional<std::uint32_t> trap_;
};

}  // namespace dicelab::turn
