// An estimator gives the network's opinion of a play, at any point of it.
#pragma once

#include <cstdint>
#include "strategies/gioul/expert/chances.h"
#include "strategies/gioul/expert/inference.h"

namespace dicelab::gioul {

/// An estimator is a small value. It refers to the weights, which must outlive it.
class Estimator {
  public:
    /// If it `knows_bear_off`, its chances are those of the table wherever both sides are bearing off.
    Estimator(const NetworkWeights& weights, Isa isa, bool knows_bear_off = false)
        : weights_(&weights), inference_(Inference::on(isa)), knows_bear_off_(knows_bear_off) {}

    Sums sum(const RowList& rows) const;

    void update(const Sums& before, RowSpan on, RowSpan off, Sums& after) const {
        inference_.update(*weights_, before, on, off, after);
    }

    LogOdds evaluate(const Sums& sums, const RowChanges& changes, const Summary& summary, int head,
                     HiddenUnits& units) const {
        return inference_.evaluate(*weights_, sums, changes, summary, weights_->heads[head], units);
    }

    /// `changes` lead from `sums` to the board. The row of the phase is added to them.
    LogOdds evaluate(const Sums& sums, RowChanges& changes, const Summary& summary, NextPhase phase) const {
        HiddenUnits units;
        changes.on.push_back(phase.row);
        return evaluate(sums, changes, summary, phase.head, units);
    }

    /// Returns the chances of the player who makes the steps. They are exact if the play has won, or loses at once.
    Chances chances(const Play& play, std::uint32_t turn) const;

    /// Returns the roller's chances, as the mean over the 21 rolls before each is played.
    Chances before_roll(const Rules& rules, const Side& roller, const Side& other, std::uint32_t turn) const;

    /// Returns how much better `roll` is for the roller than the average roll. Over all rolls it sums to nothing,
    /// however wrong the network is, so subtracting it from a result removes noise and adds no bias.
    Chances luck(const Rules& rules, const Side& roller, const Side& other, Roll roll, std::uint32_t turn) const;

  private:
    using ByRoll = std::array<Chances, kRolls.size()>;

    ByRoll with_each_roll(const Rules& rules, const Side& roller, const Side& other, std::uint32_t turn) const;
    Chances corrected(const Chances& opinion, const Play& play, std::uint32_t turn) const;
    static Chances mean_of(const ByRoll& chances);
    Chances in_phase(const Sums& board, NextPhase phase, const Summary& summary) const;

    const NetworkWeights* weights_;
    Inference inference_;
    bool knows_bear_off_;
};

}  // namespace dicelab::gioul
