// The kernel hands a batch player the turns that no race table covers: last turns, and all turns of a strategy that
// sees too much. They have the results that `Player::play_turn` gives. Each stage is a short loop over the games, with
// no branch on the dice, so that the CPU overlaps their lookups.
#pragma once

#include <functional>

#include "sim/engine.h"
#include "sim/turn/player.h"

namespace dicelab::turn {

using WordColumns = std::array<Column, 4>;

/// This makes a Philox call for each of `size` games, each with its own set and its own number of the call.
using DrawWords = void (*)(const GameKey& key, Purpose purpose, const Column& sets, const Column& calls,
                           std::size_t size, WordColumns& words);

/// Lists one turn in each of some games.
struct TurnList {
    Column sets{};
    Column numbers{};  ///< These count each game's turns from 0.
    std::array<View, kBatchSize> views;
    std::size_t size = 0;
    /// This gives the whole standing of a turn, which is needed only where its view is new.
    std::function<Standing(std::size_t turn)> standing_of;

    void set(std::size_t turn, std::uint32_t set, std::uint32_t number, const View& view) {
        sets[turn] = set;
        numbers[turn] = number;
        views[turn] = view;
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
    void find_tables(const Player& player, const TurnList& turns);

    void roll(const Player& player, const Batch& batch, const TurnList& turns);
    void draw_rolls(const Batch& batch, const TurnList& turns, std::uint32_t call);

    // These are the stages of a roll. The turns go through them in groups that fit the first-level cache.
    static constexpr std::size_t kGroupSize = 128;
    void find_branches(const Graph& graph, const Column& words, std::span<const Rolling> group);
    void recall_choices(const Player& player, const TurnList& turns, std::span<const Rolling> group);
    void choose_at_random(const Player& player, const Batch& batch, const TurnList& turns,
                          std::span<const Rolling> group);
    void take_choices(std::span<const Rolling> group);

    std::uint32_t ask(const Player& player, const Standing& standing, const Rolling& turn, std::uint32_t offer,
                      std::uint32_t seed);

    Column sets_{};
    Column calls_{};
    WordColumns words_;
    WordColumns seeds_;
    Column decisions_{};  // A random strategy has used so many seeds in each turn.
    std::array<TurnResult, kBatchSize> results_;
    std::array<const DrawTable*, kBatchSize> tables_;

    std::array<Rolling, kBatchSize> rolling_;
    std::size_t size_ = 0;  // So many of those go on.

    // These have an entry for each turn of a group.
    std::array<const Branch*, kGroupSize> branches_;
    std::array<const ChoiceMemo::Effect*, kGroupSize> effects_;

    Offer scratch_;
    std::vector<RecentTable> recent_;  // These save taking the player's lock and building an outlook.
    DrawWords draw_words_;
};

}  // namespace dicelab::turn
