// The kernel hands a batch player the turns that no race table covers: last turns, and all turns of a strategy that
// sees too much. They have the results that `Player::play_turn` gives. Each stage is a short loop over the games, with
// no branch on the dice, so that the CPU overlaps their lookups.
#pragma once

#include "sim/engine.h"
#include "sim/turn/player.h"

namespace dicelab::turn {

using WordColumns = std::array<Column, 4>;

/// This makes a Philox call for each of `size` games, each with its own set and its own number of the call.
using DrawWords = void (*)(const GameKey& key, Purpose purpose, const Column& sets, const Column& calls,
                           std::size_t size, WordColumns& words);

/// Lists one turn in each of some games.
struct TurnList {
    Column sets;
    Column numbers;  ///< These count each game's turns from 0.
    std::array<const Standing*, kBatchSize> standings;
    std::size_t size = 0;

    void add(const Standing& standing, std::uint32_t set, std::uint32_t number) {
        standings[size] = &standing;
        sets[size] = set;
        numbers[size++] = number;
    }
};

class BatchPlayer {
  public:
    explicit BatchPlayer(DrawWords draw_words) : draw_words_(draw_words) {}

    /// Returns the result of each turn. The player's strategy has a sight, and the sets are from `batch`.
    std::span<const TurnResult> play(const Player& player, const Batch& batch, const TurnList& turns);

  private:
    struct RecentTable {
        View view;
        const Player* player = nullptr;
        const DrawTable* table = nullptr;
    };

    /// This is a rolled turn that goes on.
    struct Rolling {
        std::uint16_t turn;  // This is its place in the list.
        std::uint16_t lane;  // This is its place among the words.
        std::uint32_t node;
        int points;
    };

    void draw(const Player& player, const Batch& batch, const TurnList& turns);
    const DrawTable& table_for(const Player& player, const Standing& standing);

    template <class Choose>
    void roll(const Player& player, const Batch& batch, const TurnList& turns, Choose choose);
    void roll_at_random(const Player& player, const Batch& batch, const TurnList& turns);

    Column sets_{};
    Column calls_{};
    WordColumns words_;
    WordColumns seeds_;
    std::array<TurnResult, kBatchSize> results_;
    std::array<const DrawTable*, kBatchSize> tables_;
    std::array<View, kBatchSize> views_;
    std::array<Rolling, kBatchSize> rolling_;
    std::array<const Branch*, kBatchSize> branches_;
    std::vector<RecentTable> recent_;  // This spares the player's lock and the whole outlook.
    DrawWords draw_words_;
};

}  // namespace dicelab::turn
