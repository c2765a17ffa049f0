#pragma once

#include <functional>

#include "sim/schedule.h"
#include "strategies/game.h"

namespace dicelab::api {

/// A session is a game in which a person has the first seat. It is a value, so to undo a play is to go back to a copy.
class Session {
  public:
    /// The table and the variant of `start` must outlive the session.
    Session(const Prepared& table, std::shared_ptr<const State> start, const GameKey& key);

    const State& state() const { return *now_; }

    /// Returns the whole turns so far, and the outcome once there is one.
    const Replay& game() const { return game_; }

    /// Rolls, lets the others play and makes forced plays, until the person has a choice or the game is over. Returns
    /// what has happened since the last call.
    std::string advance();

    /// Says how things stand, and what the person is to play.
    std::string question() const;

    /// Makes the person's play, or a part of it. An InputError says why it is not legal, and then nothing has changed.
    void play(const std::string& typed) { make(now_->read_play(typed)); }

    std::string hint(const Evaluator& evaluator) const;

    /// Makes the person's plays for the rest of this turn as the hints would.
    void finish(const Evaluator& evaluator);

  private:
    void make(const Moves& moves, bool is_forced = false);
    std::string describe_mover(const State& state) const;

    const Prepared* table_;
    GameKey key_;
    std::shared_ptr<const State> now_;

    // The turn and the play in progress began at these states, and have had these moves.
    std::shared_ptr<const State> turn_start_;
    std::shared_ptr<const State> play_start_;
    Moves moves_of_turn_;
    Moves moves_of_play_;

    Replay game_;
    std::string story_;  // This has not been told yet.
};

}  // namespace dicelab::api
