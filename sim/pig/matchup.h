#pragma once

#include "sim/race/matchup.h"

namespace dicelab::pig {

class Matchup final : public race::Matchup {
  public:
    using race::Matchup::Matchup;

    std::unique_ptr<Engine> kernel(Isa isa) const override;
    std::unique_ptr<Engine> plain_engine() const override;
    Replay replay(const GameKey& key, int starter, const std::optional<std::string>& dice) const override;
    std::unique_ptr<GameState> begin_game(int starter) const override;
};

}  // namespace dicelab::pig
