// What the engines of a race ask of a strategy.
#pragma once

#include <cstdint>
#include <span>

#include "sim/dice.h"
#include "sim/race/stop_table.h"

namespace dicelab::race {

/// A strategy's own randomness. Each decision that a turn could hold has a bit to itself, so one player's choices
/// neither disturb nor reveal the dice or another's coin.
class Coin {
  public:
    /// One Philox call serves four turns, for this many decisions in each.
    static constexpr int kFlipsPerWord = 32;

    explicit Coin(const GameKey& key) : key_(key), stream_(key, Purpose::coin) {}

    void start_turn(std::uint32_t turn) { turn_ = turn; }

    /// The call that holds the flips for `run` in this turn and its three neighbours. Turns stay below 2^24.
    static constexpr std::uint32_t call(std::uint32_t turn, int run) {
        return static_cast<std::uint32_t>((run - 1) / kFlipsPerWord) << 22 | turn / 4;
    }

    bool flip(int run) { return (stream_.call(call(turn_, run))[turn_ % 4] >> (run - 1) % kFlipsPerWord & 1) != 0; }

    /// A whole word that is fixed for one decision.
    std::uint32_t seed(int run) const {
        return Stream(key_, Purpose::decision_seed).call(static_cast<std::uint32_t>(run / 4) << 24 | turn_)[run % 4];
    }

  private:
    GameKey key_;
    Stream stream_;
    std::uint32_t turn_ = 0;
};

/// Stop or roll on? Never asked when the turn must be banked.
struct Decision {
    const Rules& rules;
    std::span<const int> scores;  ///< in playing order, the player's own first
    int points;                   ///< of this turn
    int run;                      ///< the dice that make up those points
    Coin& coin;
};

/// A strategy in the terms that a vector kernel can play.
struct LanePolicy {
    enum class Kind : std::uint8_t {
        none,       ///< only the plain engine can play it
        threshold,  ///< stops with `units` or more
        coin,       ///< stops when `Coin::flip` says so
        table,      ///< looks each position up in `table`
    };
    Kind kind = Kind::none;
    int units = 0;
    const StopTable* table = nullptr;
};

/// Shared by all threads, so `stops` must be safe to call concurrently.
class Strategy {
  public:
    virtual ~Strategy() = default;
    virtual bool stops(const Decision& decision) const = 0;

    /// Whether the scores and the turn's points fix `stop_chance`, as an exact solution needs.
    virtual bool is_solvable() const { return false; }
    virtual double stop_chance(const Decision& decision) const { return stops(decision) ? 1 : 0; }

    /// For games that begin with the scores `start`.
    virtual LanePolicy lanes(const Scores& /*start*/) const { return {}; }
};

}  // namespace dicelab::race
