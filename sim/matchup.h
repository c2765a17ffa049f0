// A game with its rules, its starting position and a strategy in each seat, ready to be played.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/engine.h"
#include "sim/isa.h"

namespace dicelab {

/// What a game's points mean, as far as statistics need to know.
struct Scoring {
    int most_points = 0;
    bool double_wins = false;        ///< a win is worth 1 or 2 points, and games can be played as a match
    bool race = false;               ///< points are banked turn by turn
    std::vector<int> head_starts{};  ///< in a race, the points with which each seat begins
    bool ties = false;               ///< players may share a win
    bool uneven_turns = false;       ///< turns do not simply go round the table, so each outcome says whose they were
    bool lowest_wins = false;
    bool fixed_length = false;  ///< so one who plays alone is judged by points, and not by turns
};

struct ReplayTurn {
    int seat = 0;
    std::string roll;
    std::string position;             ///< after the turn, by seat
    std::vector<std::string> detail;  ///< one for each of `Replay::detail_columns`
    std::string story;                ///< for people
};

struct Replay {
    std::vector<std::string> detail_columns;
    std::string opening;  ///< for people: the position before the first turn
    std::vector<ReplayTurn> turns;
    std::optional<Outcome> outcome;   ///< none if the given dice ran out
    std::size_t unused_rolls = 0;     ///< given dice that came after the end of the game
    bool details_are_counts = false;  ///< or else they are text
    std::size_t users_details = 0;    ///< so many come first, and are a user's text
};

class State;

/// Immutable, and shared by all threads.
class Matchup {
  public:
    virtual ~Matchup() = default;

    virtual int players() const = 0;
    virtual Scoring scoring() const = 0;
    virtual std::string position_text() const = 0;

    /// The vector kernel, or null if `isa` is scalar or a strategy has no place in it.
    virtual std::unique_ptr<Engine> kernel(Isa isa) const = 0;
    virtual std::unique_ptr<Engine> plain_engine() const = 0;

    /// The game that the engines play for `key`, turn by turn. `dice`, as a user typed them, replace its own.
    virtual Replay replay(const GameKey& key, int starter, const std::optional<std::string>& dice) const = 0;

    /// The game before its first roll, to be stepped; null if this game cannot be.
    virtual std::unique_ptr<State> begin_game(int starter) const;

    /// The matchups of one family are of one class, which that family's solver and adviser may rely on. Empty for a
    /// game that has none of them.
    virtual std::string_view family() const { return {}; }
};

}  // namespace dicelab
