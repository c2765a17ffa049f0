// A game one move at a time, for whatever wants to look at or choose each: a person, a learner, a review.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/dice.h"
#include "sim/outcome.h"

namespace dicelab {

/// A roll of the dice, or a player's choice.
struct Move {
    std::string text;
    double chance = 0;  ///< 0 for a choice
};

/// A game in progress. `Matchup::begin_game` makes one, and must outlive it. A player with one choice is not asked.
class GameState {
  public:
    enum class Next : std::uint8_t { roll, choice, nothing };

    virtual ~GameState() = default;
    virtual std::unique_ptr<GameState> copy() const = 0;

    virtual Next next() const = 0;
    /// Who rolls or chooses.
    virtual int seat() const = 0;
    /// Choices come in the order in which a bot is offered them.
    virtual std::vector<Move> moves() const = 0;
    /// `move` is a place in `moves`.
    virtual void apply(std::size_t move) = 0;
    /// The move in the game that the engines play for `key`: what its dice show, or what the seat's strategy chooses.
    virtual std::size_t played_move(const GameKey& key) const = 0;

    /// Once nothing comes next.
    virtual Outcome outcome() const = 0;
    /// The position, as --from and replays write it.
    virtual std::string text() const = 0;
};

}  // namespace dicelab
