// A state is a game in progress. The commands that look at single decisions are written on it, for every game at once.
#pragma once

#include <boost/container/small_vector.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "sim/match_score.h"
#include "sim/outcome.h"
#include "sim/replay.h"

namespace dicelab {

/// A move is a roll of the dice or a choice of a player.
struct Move {
    std::string text;
    double chance = 0;  ///< A choice has a chance of 0.
};

/// These are moves that follow each other, each by its place among the moves of its state.
using Moves = boost::container::small_vector<std::uint32_t, 8>;

/// This describes one of the numbers by which a learner sees a game.
struct Observed {
    std::string name;
    float least;
    float most;
};

/// This is something that `advise` must be told about a decision, under the name of its option.
struct Circumstance {
    std::string_view name;
    std::variant<std::string, int> value;
};

/// A review sums up the errors in each kind of decision, and lists the kinds by their rank.
struct DecisionKind {
    int rank;
    std::string_view name;
};

/// A state knows no strategy and no seed. It refers to the rules of its game, which must outlive it.
///
/// After every roll comes a *play*: the choices that one player makes with that roll. It is a single choice in a turn
/// game, and a choice for each step in Gioul. A player who can do nothing has one choice, which says so.
class State {
  public:
    enum class Next : std::uint8_t { roll, choice, nothing };

    virtual ~State() = default;

    virtual std::unique_ptr<State> copy() const = 0;

    virtual int players() const = 0;
    virtual Next next() const = 0;

    /// Returns the seat that rolls or chooses next.
    virtual int seat() const = 0;

    /// Returns the number of the turn in the game, from 1. It rises when a turn ends.
    virtual int turn() const = 0;

    /// Returns whether the first roll of a turn comes next.
    virtual bool begins_turn() const = 0;

    /// Choices come in the order in which a bot is offered them. A game that is over has no move.
    virtual std::size_t move_count() const = 0;
    virtual Move move(std::size_t place) const = 0;
    virtual void apply(std::size_t place) = 0;

    /// Returns whether a play has been begun, and has steps to come.
    virtual bool is_in_play() const { return false; }

    /// Returns whether the play that comes next can end in more than one way.
    virtual bool has_choice() const { return move_count() > 1; }

    /// Returns whether the player can do nothing with the roll.
    virtual bool is_stuck() const = 0;

    /// Returns how the game ended. It must be over.
    virtual Outcome outcome() const = 0;

    /// Returns the score of the match that the game belongs to, if any. It counts this game once that is over.
    virtual MatchScore match() const { return {}; }

    /// Returns bytes that two states of one game share if the rules treat them alike from here on.
    virtual std::string key() const = 0;

    // A learner sees a state as numbers.

    /// These two are the same in every state of a game.
    virtual std::vector<Observed> observed() const = 0;
    virtual std::size_t most_choices() const = 0;

    /// Writes the observed numbers as `viewer` sees them.
    virtual void observe(int viewer, std::span<float> numbers) const = 0;

    // People and files see a state as text.

    /// Returns the position by seat, as a replay writes it.
    virtual std::string text() const = 0;

    /// Returns the position as `--from` reads it, which has the player who is to move first.
    virtual std::string position() const = 0;

    /// Returns the `--turn` that goes with that position, or none if it makes no difference.
    virtual std::optional<int> turn_of_position() const = 0;

    /// Returns the roll that is being played. It is empty if the player has not rolled any dice.
    virtual std::string roll_text() const = 0;

    /// Returns what else sets this decision apart, besides the position, the turn and the roll.
    virtual std::vector<Circumstance> circumstances() const = 0;
    virtual DecisionKind decision_kind() const = 0;

    /// Reads a play, or the first steps of one, as a person writes it. An InputError says why it is not legal.
    virtual Moves read_play(std::string_view typed) const = 0;
    virtual std::string write_play(const Moves& play) const = 0;

    /// Writes a play for a person to read, which may be shorter than for a file.
    virtual std::string show_play(const Moves& play) const { return write_play(play); }

    /// Returns a few lines that say how to write a play.
    virtual std::string_view notation() const = 0;

    /// Returns what the game calls a seat, such as `X`.
    virtual std::string name_of_seat(int seat) const = 0;

    /// Returns a drawing with the side of `viewer` in front. It is empty for a game that has none.
    virtual std::string picture(int /*viewer*/) const { return {}; }

    /// Returns words that follow the player's name, such as `rolls 6-1`.
    virtual std::string describe_roll() const = 0;

    /// Returns what a person who is to choose must be told after those words.
    virtual std::string describe_choices() const = 0;

    /// Returns a replay that begins here, and has no turn yet.
    virtual Replay begin_replay() const = 0;

    /// Adds the turn that begins here and has these moves.
    virtual void add_turn(Replay& replay, const Moves& moves) const = 0;

    void apply_all(const Moves& moves) {
        for (const std::uint32_t place : moves) apply(place);
    }

    std::unique_ptr<State> after(const Moves& moves) const {
        std::unique_ptr<State> later = copy();
        later->apply_all(moves);
        return later;
    }

    /// Returns the play that takes the first choice at every step. Unless `has_choice`, it stands for them all.
    Moves first_play() const {
        Moves play{0};
        for (const std::unique_ptr<State> later = after(play); later->is_in_play(); later->apply(0)) play.push_back(0);
        return play;
    }
};

/// Adds a number to a key. Keys of the same length sort as their numbers do.
inline void add_to_key(std::string& key, std::uint64_t number, int bytes = 4) {
    while (bytes-- > 0) key.push_back(static_cast<char>(number >> 8 * bytes));
}

}  // namespace dicelab
