// A turn game is a turn graph and the common rules around it. docs/game-files.md states them.
#pragma once

#include <limits>
#include <memory>

#include "sim/rule_values.h"
#include "sim/turn/graph.h"

namespace dicelab::turn {

inline constexpr std::string_view kFamily = "turn";

/// This is the limit for a number in a rule, a gain or a penalty.
inline constexpr int kLargestAmount = 1'000'000;
inline constexpr int kMostRounds = 10'000;
inline constexpr int kNoLimit = std::numeric_limits<int>::max();

enum class Ending : std::uint8_t { at_once, round, last_turn, finish };
enum class Ties : std::uint8_t { play_on, share, earlier };

const std::vector<RuleSpec>& common_rule_specs();
bool is_common_rule(std::string_view name);

class Lasting;

struct Rules {
    /// Throws an InputError if the values contradict each other.
    Rules(std::string its_game, RuleValues its_values, std::shared_ptr<const Graph> its_graph,
          std::shared_ptr<const Lasting> its_lasting = nullptr);

    std::string game;
    RuleValues values;
    std::shared_ptr<const Graph> graph;
    std::shared_ptr<const Lasting> lasting;  ///< This is null if only the score lasts from turn to turn.

    int target;
    int rounds;
    Ending ending;
    Ties ties;
    bool lowest_wins;
    bool overshoot_busts;
    int least_bank;
    int first_bank;

    /// In a built-in race, outsiders get "stop" and "roll", and there is a name `run`.
    bool is_built_in = false;
    /// This is a built-in race without house rules. Its replays and observations show only the run and the points.
    bool is_plain_built_in = false;

    bool is_race() const { return rounds == 0; }
    bool has_target() const { return is_race() && ending != Ending::finish; }
    bool ends_at_once() const { return is_race() && ending == Ending::at_once; }
    /// Returns whether replays and observations show only the run and the points, as in a built-in race between
    /// players.
    bool shows_only_points(int players) const { return is_plain_built_in && players > 1; }

    /// Returns whether some players may sit out while others break a tie.
    bool has_uneven_turns(int players) const { return players > 2 && !ends_at_once() && ties == Ties::play_on; }

    /// Returns the units that a player on this score must bank to reach the target.
    int units_to_win(int score) const { return (target - score + graph->unit - 1) / graph->unit; }
    /// Returns the multiple of the unit that needs as many units to reach the target as this score.
    int whole_units_alike(int score) const { return (units_to_win(0) - units_to_win(score)) * graph->unit; }
    /// Returns the least score with which the mover of a last turn is not sure to lose to a rival on `score`.
    int score_to_match(int score, bool has_played) const {
        const int worst_penalty = graph->penalties.empty() ? 0 : graph->penalties.back();
        return lowest_wins ? 0 : has_played ? score + (ties == Ties::earlier ? 1 : 0) : score - worst_penalty;
    }
    bool is_better(int score, int other) const { return lowest_wins ? score < other : score > other; }
};

/// Says what the common rules allow in the turn of a player on some score.
struct Limits {
    Limits(const Rules& rules, int score) : least_bank(score == 0 ? rules.first_bank : rules.least_bank) {
        if (rules.overshoot_busts) most_points = rules.target - score;
        if (rules.ends_at_once()) winning_points = rules.target - score;
    }

    int least_bank;
    int most_points = kNoLimit;
    int winning_points = kNoLimit;  ///< From so many points on, the highest stop is taken without asking.

    /// Returns the allowed choices, with `points` in the turn before the roll. The answer may lie in `scratch`.
    std::span<const Choice> allowed(const Offer& offer, int points, Offer& scratch) const;
};

}  // namespace dicelab::turn
