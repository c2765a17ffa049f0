#pragma once

#include "sim/gioul/turn.h"
#include "sim/matchup.h"

namespace dicelab::gioul {

inline constexpr std::string_view kFamily = "gioul";

class Matchup final : public dicelab::Matchup {
  public:
    Matchup(const Rules& rules, const Position& start, std::array<std::shared_ptr<const Strategy>, 2> strategies,
            int first_turn = 1)
        : rules_(rules), start_(start), strategies_(std::move(strategies)), first_turn_(first_turn) {}

    const Rules& rules() const { return rules_; }
    const Position& start() const { return start_; }
    const std::shared_ptr<const Strategy>& strategy(int seat) const { return strategies_[seat]; }
    Seats seats() const { return {strategies_[0].get(), strategies_[1].get()}; }

    int players() const override { return 2; }
    Scoring scoring() const override { return {.most_points = 2, .double_wins = true}; }
    std::string position_text() const override;
    std::optional<Obstacle> obstacle() const override;
    std::unique_ptr<Engine> plain_engine() const override;
    Replay replay(const GameKey& key, int starter, const std::optional<std::string>& dice,
                  const MatchScore& match) const override;

    Moves next_moves(const dicelab::State& state, const GameKey& key) const override;

  private:
    std::unique_ptr<Engine> vector_kernel(Isa isa) const override;

    Rules rules_;
    Position start_;
    std::array<std::shared_ptr<const Strategy>, 2> strategies_;
    int first_turn_;
};

}  // namespace dicelab::gioul
