#pragma once

#include <memory>

#include "analysis/game_records/record_review.h"
#include "api/arguments.h"

namespace dicelab::api {

/// A game in which a person has the first seat. It is a value, so undoing a play is going back to a copy.
class Session {
  public:
    virtual ~Session() = default;
    virtual std::unique_ptr<Session> copy() const = 0;

    /// Rolls, lets the others play and makes forced plays, until the person has a choice or the game is over. Returns
    /// what happened since the last call.
    virtual std::string advance() = 0;

    /// How things stand, and what is to be played.
    virtual std::string question() const = 0;
    /// How to write a play.
    virtual std::string_view notation() const = 0;
    /// An InputError says why it is not legal, and nothing has changed.
    virtual void play(const std::string& typed) = 0;
    virtual std::string hint() const = 0;
    /// Makes the rest of this play or turn as the hint would.
    virtual void finish() = 0;

    /// The turns so far, and the outcome once there is one.
    virtual const Replay& game() const = 0;
    /// Here and for a hint, an InputError if the game is too large to judge.
    virtual RecordReview review(const GameRecordFile& record) const = 0;
};

/// What a family gives to `play`.
struct TableRules {
    std::string_view usual_opponent;
    Prepared (*prepare)(const Arguments&, const Lineup&);
    std::unique_ptr<Session> (*sit)(const Arguments&, const Prepared&, const Entry&);
};

Task prepare_play(const Arguments& arguments, const TableRules& table);

}  // namespace dicelab::api
