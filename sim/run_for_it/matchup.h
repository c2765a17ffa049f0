// Run For It without house rules is a turn game like any other, but it has dice of its own, which draw a whole turn at
// once. They are the same whatever kinds of strategy play.
#pragma once

#include "sim/run_for_it/seat.h"
#include "sim/turn/matchup.h"

namespace dicelab::run_for_it {

class Matchup final : public turn::Matchup {
  public:
    using Seats = std::vector<std::shared_ptr<const Seat>>;

    /// There is a seat for each player of `table`.
    Matchup(turn::Matchup table, Seats seats);

    const Rules& own_rules() const { return own_rules_; }
    const Scores& first_scores() const { return first_scores_; }
    const Seat& seat(int place) const { return *seats_[place]; }

    std::optional<Obstacle> obstacle() const override;
    std::unique_ptr<Engine> plain_engine() const override;
    Replay replay(const GameKey& key, int starter, const std::optional<std::string>& dice,
                  const MatchScore& match) const override;
    void play_until_asked(State& state, const GameKey& key, std::vector<std::uint32_t>& moves) const override;

  private:
    std::unique_ptr<Engine> vector_kernel(Isa isa) const override;

    Rules own_rules_;
    Scores first_scores_;
    Seats seats_;

    // By the run so far and the run after it, this holds a roll that leads there. A bust leads to a run of 0.
    std::array<std::array<std::uint32_t, kDice + 1>, kDice> rolls_{};
};

}  // namespace dicelab::run_for_it
