#pragma once

#include <atomic>
#include <mutex>
#include <shared_mutex>
#include <unordered_map>

#include "sim/turn/choice_memo.h"
#include "sim/turn/race_table.h"
#include "sim/turn/walk.h"

namespace dicelab::turn {

/// Every score of a game that begins at `start` is a multiple of this.
int grain_of(const Rules& rules, const Standing& start);

/// A player is a strategy at a table, with what has been worked out about its turns. All threads share it.
///
/// Where its distributions are few enough, a turn is *drawn*: word number t of the dice stream picks the result of turn
/// t. Otherwise the turn is *rolled*, a word for each roll. Which it is rests only on the rules and the strategy, since
/// it decides what games a seed gives.
class Player {
  public:
    Player(std::shared_ptr<const Rules> rules, std::shared_ptr<const Strategy> strategy, int players, int grain);

    const Rules& rules() const { return *rules_; }
    const Strategy& strategy() const { return *strategy_; }
    bool is_drawn() const { return is_drawn_; }

    /// Returns the distribution of a turn at this standing. The strategy must have a sight.
    const Distribution& distribution(const Standing& standing) const;

    /// Returns the table from which a turn at this standing is drawn. The player must be drawn.
    const DrawTable& draw_table(const Standing& standing) const { return known(standing).table; }

    /// The strategy must have a sight.
    const Viewer& viewer() const { return viewer_; }
    /// Returns the memo for rolled turns, which is made at the first call. The strategy must have a sight.
    const ChoiceMemo& memo() const;

    /// Returns false if the player's turns are rolled, or if its strategy sees too much.
    bool has_race_table() const { return table_ != nullptr; }
    /// The table is filled at the first call, so that a sweep holds only those of the matchups in play.
    const RaceTable& race_table() const;

    /// `dice` is the game's stream for that purpose, and turns count from 0.
    TurnResult play_turn(const Standing& standing, const GameKey& key, Stream& dice, std::uint32_t turn) const;

    /// Returns the same turn, roll by roll.
    std::vector<Step> show_turn(const Standing& standing, const GameKey& key, std::uint32_t turn) const;

    /// Returns a turn on real dice, which is the same turn only if this player's turns are rolled.
    std::vector<Step> roll_out_turn(const Standing& standing, const GameKey& key, std::uint32_t turn) const;

  private:
    struct Known {
        Distribution own;
        const Distribution* elsewhere;  // This replaces `own` if the strategy has the distribution at hand.
        DrawTable table;
    };

    struct OutlookHash {
        std::size_t operator()(const Outlook& outlook) const;
    };

    /// `far` is the distribution of a blind strategy far from the target.
    bool has_few_distributions(const Sight& sight, const Distribution& far) const;
    const Known& known(const Standing& standing) const;

    template <class NextRoll, class Hear>
    std::optional<TurnResult> roll_turn(const Standing& standing, const GameKey& key, std::uint32_t number,
                                        NextRoll next_roll, Hear hear) const;

    std::shared_ptr<const Rules> rules_;
    std::shared_ptr<const Strategy> strategy_;
    int grain_;
    Viewer viewer_;
    bool is_drawn_ = false;

    mutable std::shared_mutex distributions_mutex_;
    mutable std::unordered_map<Outlook, Known, OutlookHash> distributions_;

    std::unique_ptr<RaceTable> table_;
    mutable std::mutex table_mutex_;
    mutable std::atomic<bool> is_table_filled_{false};

    mutable std::once_flag has_memo_;
    mutable std::optional<ChoiceMemo> memo_;
};

}  // namespace dicelab::turn
