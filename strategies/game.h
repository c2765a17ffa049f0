// This is a game as the commands see it. It turns the user's words into a matchup that can be played.
#pragma once

#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/matchup.h"
#include "sim/rule_values.h"
#include "strategies/entrant.h"
#include "strategies/help_entry.h"
#include "strategies/variant.h"

namespace dicelab {

/// A file that has no summary of its own gets this one.
inline constexpr std::string_view kSummaryOfAnyFile = "a game file";

struct GameInfo {
    std::string name;
    std::string summary;
    int most_players = 2;
    std::vector<RuleSpec> rules;
    std::vector<HelpEntry> terms;  ///< Its expressions can name these.
    int least_players = 2;
    std::string_view family{};  ///< Games of one family have the same adviser, solver and so on.
    std::string source{};       ///< This is the text of its game file, if it has one.

    int usual_players() const { return std::clamp(2, least_players, most_players); }

    /// Returns a text like `2`, or `2 to 16`.
    std::string players_text() const {
        return least_players == most_players ? std::to_string(most_players)
                                             : fmt::format("{} to {}", least_players, most_players);
    }
};

/// A lineup is a matchup in the user's words.
struct Lineup {
    std::string game;
    std::vector<std::string> strategies;  ///< There is one for each seat.
    std::vector<std::string> rules{};     ///< Each is NAME=VALUE.
    std::optional<std::string> from{};
    std::optional<int> turn{};  ///< This turn of the game, counted from 1, is about to be played at `from`.
    MatchScore match{};         ///< A variant's games begin at this score. A run keeps the score of its own matches.
};

/// Holds what a result says of its matchup.
struct MatchupFacts {
    std::string game;
    std::string rules;
    std::string from;  ///< This is empty for the usual start.
    std::vector<std::string> labels;
    Scoring scoring;
    std::optional<int> turn{};  ///< This is set only if a turn was given.

    int players() const { return static_cast<int>(labels.size()); }
};

struct Prepared {
    std::shared_ptr<const Matchup> matchup;
    MatchupFacts facts;
};

/// Holds what a kind of strategy is told when one is made, whatever the game.
struct StrategyRequest {
    const Entrant& entrant;
    const GameInfo& game;
    const RuleValues& values;
    int players;
    Resources& resources;
};

template <class Rules>
struct StrategyRequestFor : StrategyRequest {
    std::shared_ptr<const Rules> rules;
};

template <class Rules, class Strategy>
struct Kind {
    HelpEntry topic;  ///< It is named as it is typed, such as `threshold:P`.
    std::function<std::shared_ptr<const Strategy>(const StrategyRequestFor<Rules>&)> make;
};

class Game {
  public:
    /// Each game brings these two functions. The first sets out its rules and its start for so many players, and the
    /// second makes the strategies and seats them.
    using SetUp = std::shared_ptr<const Variant> (*)(const GameInfo&, const RuleValues&, const Lineup&, int players,
                                                     Resources&);
    using Seat = std::function<std::shared_ptr<const Matchup>(const GameInfo&, const RuleValues&,
                                                              std::span<const Entrant>, const Lineup&, Resources&)>;

    Game(GameInfo info, std::vector<HelpEntry> kinds, SetUp its_set_up, Seat seat);

    const GameInfo& info() const { return info_; }
    const std::vector<HelpEntry>& kinds() const { return kinds_; }

    /// The text may also name one of the guests.
    Entrant parse_strategy(std::string_view text, const Guests& guests = {}) const;
    /// Makes the variant that a lineup plays, and leaves its strategies aside.
    std::shared_ptr<const Variant> set_up(const Lineup& lineup, int players, Resources& resources) const;

    Prepared prepare(const Lineup& lineup, Resources& resources) const;

  private:
    Prepared seat_strategies(const Lineup& lineup, const RuleValues& values, Resources& resources) const;

    GameInfo info_;
    std::vector<HelpEntry> kinds_;
    std::vector<std::string> kind_names_;
    SetUp set_up_;
    Seat seat_;
};

}  // namespace dicelab
