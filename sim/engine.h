// This is what the runner asks of a game: play a batch of games and say how each ended.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "sim/dice.h"
#include "sim/match_score.h"
#include "sim/outcome.h"

namespace dicelab {

inline constexpr std::size_t kBatchSize = 1024;

/// Kernels work on whole vectors, so their arrays have this many spare entries.
inline constexpr std::size_t kPadding = 64;

/// Holds one value for each game of a batch.
struct alignas(64) Column : std::array<std::uint32_t, kBatchSize + kPadding> {};

/// A batch is a list of sets whose keys differ only in the low half of the set number.
struct Batch {
    Column sets{};  ///< These are the low halves.
    GameKey key;    ///< This holds the rest of the key.
    std::size_t size = 0;
    std::vector<MatchScore> scores{};  ///< In matches, each game has the score before it. Otherwise this is empty.

    GameKey key_of(std::uint32_t set) const { return {key.seed, key.set >> 32 << 32 | set, key.deal, key.game}; }
};

/// Records how the games of a batch ended when `starter` began them.
struct Outcomes {
    Column winner{};
    Column turns{};
    std::vector<Column> points;  ///< There is a column for each seat.
    int starter = 0;
    int rotation = 0;                 ///< This tells which game, or which match, of each set these are.
    std::vector<Column> tied{};       ///< This has one column if the game has ties, or else none.
    std::vector<Column> own_turns{};  ///< This has a column for each seat if turns are uneven, or else none.

    explicit Outcomes(int players) : points(players) {}

    void set(std::size_t i, const Outcome& outcome) {
        winner[i] = outcome.winner;
        turns[i] = outcome.turns;
        for (std::size_t seat = 0; seat < points.size(); ++seat) points[seat][i] = outcome.points[seat];
        if (!tied.empty()) tied[0][i] = outcome.tied;
        for (std::size_t seat = 0; seat < own_turns.size(); ++seat) own_turns[seat][i] = outcome.own_turns[seat];
    }

    Outcome operator[](std::size_t i) const {
        Outcome outcome{.winner = static_cast<int>(winner[i]), .turns = turns[i]};
        for (std::size_t seat = 0; seat < points.size(); ++seat)
            outcome.points[seat] = static_cast<int>(points[seat][i]);
        if (!tied.empty()) outcome.tied = tied[0][i];
        for (std::size_t seat = 0; seat < own_turns.size(); ++seat) outcome.own_turns[seat] = own_turns[seat][i];
        return outcome;
    }
};

/// An engine plays batches of games. Only one thread may use it at a time.
class Engine {
  public:
    virtual ~Engine() = default;

    /// Plays each set of the batch once for every entry of `rotations`, with the same dice.
    virtual void play(const Batch& batch, std::span<Outcomes> rotations) = 0;
};

/// Plays one game at a time. `PlayGame` is `Outcome(const GameKey&, int starter, const MatchScore&)`.
template <class PlayGame>
class PlainEngine final : public Engine {
  public:
    explicit PlainEngine(PlayGame play_game) : play_game_(std::move(play_game)) {}

    void play(const Batch& batch, std::span<Outcomes> rotations) override {
        for (std::size_t i = 0; i < batch.size; ++i) {
            const MatchScore match = batch.scores.empty() ? MatchScore{} : batch.scores[i];
            for (auto& outcomes : rotations)
                outcomes.set(i, play_game_(batch.key_of(batch.sets[i]), outcomes.starter, match));
        }
    }

  private:
    PlayGame play_game_;
};

template <class PlayGame>
std::unique_ptr<Engine> make_plain_engine(PlayGame play_game) {
    return std::make_unique<PlainEngine<PlayGame>>(std::move(play_game));
}

}  // namespace dicelab
