// The network's opinion of a play, at any point of it.
#pragma once

#include <array>

#include "strategies/gioul/expert/chances.h"
#include "strategies/gioul/expert/inference.h"

namespace dicelab::gioul {

/// The 21 distinct rolls, the higher number first.
inline constexpr auto kRolls = [] {
    std::array<Roll, 21> rolls{};
    auto* next = rolls.begin();
    for (int high = 1; high <= 6; ++high) {
        for (int low = 1; low <= high; ++low) *next++ = {high, low};
    }
    return rolls;
}();

/// In how many of 36 ways the dice show this roll.
constexpr int ways_to_roll(Roll roll) { return roll.is_double() ? 1 : 2; }

/// A small value. It refers to the weights, which must outlive it.
class Evaluator {
  public:
    Evaluator(const Weights& weights, Isa isa) : weights_(&weights), inference_(Inference::on(isa)) {}

    Sums sum(const RowList& rows) const;

    void update(const Sums& before, const RowChanges& changes, Sums& after) const {
        inference_.update(*weights_, before, changes, after);
    }

    LogOdds evaluate(const Sums& sums, const RowChanges& changes, const Summary& summary) const {
        return inference_.evaluate(*weights_, sums, changes, summary);
    }

    /// For the player who makes the steps. Exact once they have won.
    Chances chances(const Play& play, std::uint32_t turn) const;

    /// How much better `roll` is for the roller than the average roll. Over all rolls it sums to nothing, however
    /// wrong the network is, so subtracting it from a result removes noise and adds no bias.
    Chances luck(const Rules& rules, const Side& roller, const Side& other, Roll roll, std::uint32_t turn) const;

  private:
    Chances in_phase(const Sums& board, int phase_row, const Summary& summary) const;

    const Weights* weights_;
    Inference inference_;
};

}  // namespace dicelab::gioul
