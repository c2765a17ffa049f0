#pragma once

#include "sim/turn/batch_player.h"
#include "sim/turn/matchup.h"

namespace dicelab::turn {

/// Plays the last turns of a batch, in which its games are no longer at the same seat. It moves them on as `pass_turn`
/// does, in columns.
class LastTurns {
  public:
    LastTurns(const Matchup& matchup, BatchPlayer& batch_player);

    /// Plays each game to its end. `outcomes` has the turns so far, and the scores in points.
    void play(const Batch& batch, Outcomes& outcomes);

  private:
    void set_up(std::size_t size, Outcomes& outcomes);
    std::size_t play_seat(int seat, const Batch& batch, Outcomes& outcomes);
    void compare_scores(const Batch& batch, Outcomes& outcomes);

    /// Returns the standing of a game whose seat is to play turn number `turn`, from 0, with so many to follow.
    Standing standing_of(std::size_t game, const Outcomes& outcomes, std::uint32_t turn, int to_follow) const;

    TurnList turns_;
    Column games_;  // This has the game of each of those turns.
    Column seats_;  // In each game, this seat is to play.
    Column left_;   // Each game has so many last turns left.
    const Matchup& matchup_;
    const Rules& rules_;
    Standing start_;
    BatchPlayer& batch_player_;
};

}  // namespace dicelab::turn
