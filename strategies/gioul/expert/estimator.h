// An estimator gives the network's opinion of a play, at any point of it.
#pragma once

#include <cstdint>
#include "strategies/gioul/expert/chances.h"
#include "strategies/gioul/expert/inference.h"

namespace dicelab::gioul {

/// An estimator is a small value. It refers to the weights, which must outlive it.
class Estimator {
  public:
    Estimator(const NetworkWeights& weights, Isa isa) : weights_(&weights), inference_(Inference::on(isa)) {}

    Sums sum(const RowList& rows) const;

    void update(const Sums& before, const RowChanges& changes, Sums& after) const {
        inference_.update(*weights_, before, changes.on, changes.off, after);
    }

    LogOdds evaluate(const Sums& sums, const RowChanges& changes, const Summary& summary) const {
        return inference_.evaluate(*weights_, sums, changes, summary);
    }

    /// Returns the chances of the player who makes the steps. They are exact once that player has won.
    Chances chances(const Play& play, std::uint32_t turn) const;

    /// Returns how much better `roll` is for the roller than the average roll. Over all rolls it sums to nothing,
    /// however wrong the network is, so subtracting it from a result removes noise and adds no bias.
    Chances luck(const Rules& rules, const Side& roller, const Side& other, Roll roll, std::uint32_t turn) const;

  private:
    Chances in_phase(const Sums& board, int phase_row, const Summary& summary) const;

    const NetworkWeights* weights_;
    Inference inference_;
};

}  // namespace dicelab::gioul
