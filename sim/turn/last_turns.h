#pragma once

#include "sim/turn/batch_player.h"
#include "sim/turn/matchup.h"

namespace dicelab::turn {

/// Plays the last turns of a batch, which the kernel leaves because its games are no longer at the same seat.
class LastTurns {
  public:
    LastTurns(const Matchup& matchup, BatchPlayer& batch_player) : matchup_(matchup), batch_player_(batch_player) {}

    /// Plays each game to its end. `outcomes` has the turns so far, and the scores in points.
    void play(const Batch& batch, Outcomes& outcomes);

  private:
    void set_up(std::size_t size, Outcomes& outcomes);
    void play_seat(int seat, const Batch& batch, Outcomes& outcomes);
    void finish(std::size_t game, const Batch& batch, Outcomes& outcomes) const;

    TurnList turns_;
    Column games_;  // This has the game of each of those turns.
    std::vector<Standing> standings_;
    const Matchup& matchup_;
    BatchPlayer& batch_player_;
};

}  // namespace dicelab::turn
