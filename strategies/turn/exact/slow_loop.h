// This file solves, as equations, a loop of a circuit in which a turn can stay too long for passes over it to settle.
#pragma once

#include <functional>

#include "sim/turn/absorbing_chain.h"
#include "strategies/turn/exact/circuit.h"

namespace dicelab::turn {

/// The cells of the loop are counted from its first.
class SlowLoop {
  public:
    /// Takes a place in `Circuit::operands`, and gives what that operand is worth.
    using OperandValue = std::function<double(std::uint32_t)>;

    /// `cell` is any cell of the loop.
    SlowLoop(const Circuit& circuit, std::uint32_t cell);

    std::uint32_t first() const { return first_; }
    std::uint32_t size() const { return size_; }

    struct Best {
        double value;
        int depth;  ///< With best play, the loop can be left in this many steps.
    };
    /// Finds best play by policy iteration. `outside` is asked only about operands that leave the loop, and may give
    /// kForbidden. A cell from which no allowed choices lead out is worth `if_stuck`.
    std::vector<Best> best_play(const OperandValue& outside, double if_stuck) const;

    /// Sends the chance that enters at each cell out through `leave`, which gets an operand and its chance. A menu
    /// takes the best operand by `value`, and among equals by `points`; or else it busts. Returns the chance that never
    /// comes out.
    double follow(std::vector<double> entries, const OperandValue& value, const OperandValue& points,
                  const std::function<void(std::uint32_t operand, double chance)>& leave) const;

  private:
    /// For each menu this holds the place of the operand that it takes, or kNone.
    using Policy = std::vector<std::uint32_t>;
    static constexpr std::uint32_t kNone = ~0U;

    const Circuit::Cell& cell_at(std::uint32_t cell) const { return circuit_.cells[first_ + cell]; }
    /// Returns the cell of the loop that the operand in this place is, or kNone.
    std::uint32_t inside(std::uint32_t place) const;
    template <class Use>
    void for_each_step(const Policy& policy, std::uint32_t cell, Use use) const;
    AbsorbingChain chain_of(const Policy& policy, const std::vector<int>& depths) const;
    std::vector<int> depths_under(const Policy& policy) const;
    Policy first_policy(const OperandValue& outside) const;
    bool improve(Policy& policy, const std::vector<double>& values, const OperandValue& outside) const;

    const Circuit& circuit_;
    std::uint32_t first_;
    std::uint32_t size_ = 0;
};

}  // namespace dicelab::turn
