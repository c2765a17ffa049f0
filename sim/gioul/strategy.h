// What the Gioul engines ask of a strategy.
#pragma once

#include <cstdint>
#include "sim/dice.h"
#include "sim/gioul/play.h"
#include "sim/isa.h"

namespace dicelab::gioul {

/// A strategy's own randomness. Each step that a turn could hold has a word to itself, whoever makes it, so one
/// player's choices neither disturb nor reveal the dice or the other's coin.
class Coin {
  public:
    /// A turn has a Philox call for an ordinary roll, then one for each rung of the ladder.
    static constexpr std::uint32_t kCallsPerTurn = 8;

    explicit Coin(const GameKey& key) : stream_(key, Purpose::coin) {}

    /// The turn in progress, from 0.
    std::uint32_t turn() const { return turn_; }
    void start_turn(std::uint32_t turn) { turn_ = turn; }

    /// The word for the next step of `play`.
    std::uint32_t word(const Play& play) {
        const int slot = play.numbers().from_double() ? kRungLength + play.numbers().place()
                                                      : (play.passed() ? 2 : 0) + play.steps().size();
        return stream_.word(std::uint64_t{turn_} * kCallsPerTurn * 4 + slot);
    }

  private:
    Stream stream_;
    std::uint32_t turn_ = 0;
};

/// What a strategy says of whether the position fixes the chance of each of its steps, as an exact solution needs.
enum class Solvable : std::uint8_t { undeclared, yes, no };

class LanePlayer;

/// Shared by all threads, so `play` must be safe to call concurrently.
class Strategy {
  public:
    virtual ~Strategy() = default;

    /// Makes legal steps until the play is over.
    virtual void play(Play& play, Coin& coin) const = 0;

    /// Whether it takes each legal step with equal chance, which an exact solution can follow.
    virtual bool is_uniform() const { return false; }

    /// The same choices made for many games at once, or null if only the plain engine can play this strategy.
    virtual const LanePlayer* lanes(Isa /*isa*/) const { return nullptr; }

    /// One that declares nothing is asked for every play more than once while a game is solved.
    virtual Solvable solvable() const { return Solvable::undeclared; }
};

}  // namespace dicelab::gioul
