// A game one move at a time, for whatever wants to look at or choose each: a person, a learner, a review.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "sim/dice.h"
#include "sim/outcome.h"

namespace dicelab {

class Matchup;

/// A roll of the dice, or a player's choice.
struct Move {
    std::string text;
    double chance = 0;  ///< 0 for a choice
};

/// One of the numbers by which a learner sees a game.
struct Observed {
    std::string name;
    float least;
    float most;
};

/// `score`, and `opponent` or `opponent_1` and so on.
std::vector<Observed> observed_scores(int players, float most);

/// Returns the scores and then the points of the turn.
std::vector<Observed> observed_in_plain_race(const Matchup& matchup);

/// A game in progress. `Matchup::begin_game` makes one, and must outlive it. A player with one choice is not asked.
class State {
  public:
    enum class Next : std::uint8_t { roll, choice, nothing };

    virtual ~State() = default;
    virtual std::unique_ptr<State> copy() const = 0;

    virtual Next next() const = 0;
    /// Who rolls or chooses.
    virtual int seat() const = 0;
    /// Choices come in the order in which a bot is offered them.
    virtual std::vector<Move> moves() const = 0;
    /// `move` is a place in `moves`.
    virtual void apply(std::size_t move) = 0;
    /// The move in the game that the engines play for `key`: what its dice show, or what the seat's strategy chooses.
    virtual std::size_t played_move(const GameKey& key) const = 0;

    /// A fair roll, or the strategy's choice, with no need to be that of the engines. It can be much quicker.
    virtual std::size_t any_played_move(const GameKey& key) const { return played_move(key); }

    /// The size of `moves` when a choice comes next, and the largest that it can be in this game.
    virtual std::size_t choices() const = 0;
    virtual std::size_t most_choices() const = 0;

    /// The same in every state of a matchup.
    virtual std::vector<Observed> observed() const = 0;
    /// Those numbers, as the first seat sees them when it is to choose or the game is over.
    virtual void observe(std::span<float> values) const = 0;

    /// Once nothing comes next.
    virtual Outcome outcome() const = 0;
    /// The position, as --from and replays write it.
    virtual std::string text() const = 0;
};

}  // namespace dicelab
