// A matchup is a game with its rules, its starting position and a strategy in each seat, ready to be played.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/engine.h"
#include "sim/isa.h"
#include "sim/state.h"

namespace dicelab {

/// Says what a game's points mean, as far as statistics need to know.
struct Scoring {
    int most_points = 0;
    bool double_wins = false;        ///< A win is worth 1 or 2 points, and games can be played as a match.
    bool race = false;               ///< Points are banked turn by turn.
    std::vector<int> head_starts{};  ///< In a race, each seat begins with these points.
    bool ties = false;               ///< Players may share a win.
    bool uneven_turns = false;       ///< Turns do not simply go round the table, so each outcome says whose they were.
    bool lowest_wins = false;
    bool fixed_length = false;  ///< If set, one who plays alone is judged by points, and not by turns.
};

/// An obstacle is the part of a request that only the plain engine can play.
struct Obstacle {
    /// This is a clause. If there is a seat, the name of its strategy goes before it as the subject.
    std::string reason;
    std::optional<int> seat{};
};

/// A matchup is immutable, and shared by all threads.
class Matchup {
  public:
    virtual ~Matchup() = default;

    virtual int players() const = 0;
    virtual Scoring scoring() const = 0;
    virtual std::string position_text() const = 0;

    /// Returns what keeps these games from the vector kernel, if anything does.
    virtual std::optional<Obstacle> obstacle() const = 0;

    bool has_kernel(Isa isa) const { return !isa.is_scalar() && !obstacle(); }

    /// Returns the vector kernel, or null if there is none.
    std::unique_ptr<Engine> kernel(Isa isa) const { return has_kernel(isa) ? vector_kernel(isa) : nullptr; }
    virtual std::unique_ptr<Engine> plain_engine() const = 0;

    /// Returns the game that the engines play for `key`, turn by turn. `dice`, as a user typed them, replace its own.
    /// `match` is the score before the game.
    virtual Replay replay(const GameKey& key, int starter, const std::optional<std::string>& dice,
                          const MatchScore& match) const = 0;

    /// Returns the roll that the dice of `key` show next, or else the play that the seat's strategy makes. The state is
    /// one of this matchup's game.
    virtual Moves next_moves(const State& state, const GameKey& key) const = 0;

    /// Plays on until the first seat has two or more choices or the game is over, and adds each move to `moves`. The
    /// caller does not look at the dice, so a roll or a whole turn may stand for any other with the same effect.
    virtual void play_until_asked(State& state, const GameKey& key, std::vector<std::uint32_t>& moves) const {
        for (State::Next next = state.next(); next != State::Next::nothing; next = state.next()) {
            const bool is_first_seats = next == State::Next::choice && state.seat() == 0;
            if (is_first_seats && state.move_count() > 1) return;
            for (const std::uint32_t move : is_first_seats ? Moves{0} : next_moves(state, key)) {
                state.apply(move);
                moves.push_back(move);
            }
        }
    }

  private:
    /// This is called only for a vector target, and only if there is no obstacle.
    virtual std::unique_ptr<Engine> vector_kernel(Isa isa) const = 0;
};

}  // namespace dicelab
