// This is what the Gioul engines ask of a strategy.
#pragma once

#include <cstdint>
#include "sim/dice.h"
#include "sim/gioul/play.h"
#include "sim/isa.h"
#include "sim/match_score.h"

namespace dicelab::gioul {

/// An occasion is what the board does not show: where play begins in its game, and where that game is in its match.
struct Occasion {
    int first_turn = 1;
    MatchScore match{};
};

/// A coin is a strategy's own randomness. Each step that a turn could hold has a word to itself, whoever makes it, so
/// one player's choices neither disturb nor reveal the dice or the other's coin. It goes with a game, so it also
/// tells how far that is.
class Coin {
  public:
    /// A turn has a Philox call for an ordinary roll, then one for each rung of the ladder.
    static constexpr std::uint32_t kCallsPerTurn = 8;

    explicit Coin(const GameKey& key, const Occasion& occasion = {})
        : stream_(key, Purpose::coin), occasion_(occasion) {}

    /// Returns the turn in progress, from 0.
    std::uint32_t turn() const { return turn_; }
    void start_turn(std::uint32_t turn) { turn_ = turn; }

    /// Returns the number of that turn in the game, from 1.
    int turn_of_game() const { return occasion_.first_turn + static_cast<int>(turn_); }

    /// Returns the score of the match, with the points of the seat that has the coin first.
    MatchScore match() const { return occasion_.match.seen_from(seat_); }
    void hand_to(int seat) { seat_ = seat; }

    /// Returns the word for the next step of `play`.
    std::uint32_t word(const Play& play) {
        const int slot = play.numbers().from_double() ? kRungLength + play.numbers().place()
                                                      : (play.passed() ? 2 : 0) + play.steps().size();
        return stream_.word(std::uint64_t{turn_} * kCallsPerTurn * 4 + slot);
    }

  private:
    Stream stream_;
    Occasion occasion_;
    std::uint32_t turn_ = 0;
    int seat_ = 0;
};

/// A strategy says by this whether the position fixes the chance of each of its steps, as an exact solution needs.
enum class Solvable : std::uint8_t { undeclared, yes, no };

class LanePlayer;

/// All threads share a strategy, so `play` must be safe to call concurrently.
class Strategy {
  public:
    virtual ~Strategy() = default;

    /// Makes legal steps until the play is over.
    virtual void play(Play& play, Coin& coin) const = 0;

    /// Returns whether it takes each legal step with equal chance, which an exact solution can follow.
    virtual bool is_uniform() const { return false; }

    /// Returns a player that makes the same choices in many games at once, or null if only the plain engine can play
    /// this strategy.
    virtual const LanePlayer* lanes(Isa /*isa*/) const { return nullptr; }

    /// A strategy that declares nothing is asked for every play more than once while a game is solved.
    virtual Solvable solvable() const { return Solvable::undeclared; }
};

}  // namespace dicelab::gioul
