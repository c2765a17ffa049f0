// A game as the commands see it: from the user's words to a matchup that can be played.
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
#include "strategies/resources.h"

namespace dicelab {

struct GameInfo {
    std::string name;
    std::string summary;
    int most_players = 2;
    std::vector<RuleSpec> rules;
    std::vector<HelpEntry> terms;  ///< what its expressions can name
    int least_players = 2;
    std::string family{};  ///< games of one family have the same adviser, solver and so on
    std::string source{};  ///< of a game that a game file states

    /// `2`, or `2 to 16`
    std::string players_text() const {
        return least_players == most_players ? std::to_string(most_players)
                                             : fmt::format("{} to {}", least_players, most_players);
    }
};

/// A matchup in the user's words.
struct Lineup {
    std::string game;
    std::vector<std::string> strategies;  ///< by seat
    std::vector<std::string> rules{};     ///< each NAME=VALUE
    std::optional<std::string> from{};
    std::optional<int> turn{};  ///< of the game, from 1, that is about to be played at `from`
};

/// What a result says of its matchup.
struct MatchupFacts {
    std::string game;
    std::string rules;
    std::string from;  ///< empty for the usual start
    std::vector<std::string> labels;
    Scoring scoring;
    std::optional<int> turn{};  ///< if one was given

    int players() const { return static_cast<int>(labels.size()); }
};

struct Prepared {
    std::shared_ptr<const Matchup> matchup;
    MatchupFacts facts;
};

/// What a kind of strategy is told when one is made, whatever the game.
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
    HelpEntry topic;  ///< named as it is typed, such as `threshold:P`
    std::function<std::shared_ptr<const Strategy>(const StrategyRequestFor<Rules>&)> make;
};

/// What a game must define. Everything else, from the runner to the CSV, then works for it. If the turn of the game
/// changes its rules, it also defines `int turn_of(const Rules&, const Lineup&)` and `Rules::at_turn`. One that
/// belongs to a family names it as `kFamily`.
template <class G>
concept GameDefinition = requires(const RuleValues& values, std::shared_ptr<const typename G::Rules> rules,
                                  const std::optional<std::string>& from,
                                  std::vector<std::shared_ptr<const typename G::Strategy>> strategies) {
    { G::make_rules(values) } -> std::same_as<typename G::Rules>;
    { G::kinds() } -> std::convertible_to<std::vector<Kind<typename G::Rules, typename G::Strategy>>>;
    { G::seat(rules, from, strategies) } -> std::convertible_to<std::shared_ptr<const Matchup>>;
};

class Game {
  public:
    /// Makes the strategies and seats them.
    using Seat = std::function<std::shared_ptr<const Matchup>(const GameInfo&, const RuleValues&,
                                                              std::span<const Entrant>, const Lineup&, Resources&)>;

    Game(GameInfo info, std::vector<HelpEntry> kinds, Seat seat);

    template <GameDefinition G>
    static Game define(GameInfo info);

    const GameInfo& info() const { return info_; }
    const std::vector<HelpEntry>& kinds() const { return kinds_; }

    /// The text may also name one of the guests.
    Entrant parse_strategy(std::string_view text, const Guests& guests = {}) const;
    Prepared prepare(const Lineup& lineup, Resources& resources) const;

  private:
    Prepared seat_strategies(const Lineup& lineup, const RuleValues& values, Resources& resources) const;

    GameInfo info_;
    std::vector<HelpEntry> kinds_;
    std::vector<std::string> kind_names_;
    Seat seat_;
};

template <GameDefinition G>
Game Game::define(GameInfo info) {
    using Rules = typename G::Rules;
    using Strategy = typename G::Strategy;
    const std::vector<Kind<Rules, Strategy>> kinds = G::kinds();
    if constexpr (requires { G::kFamily; }) info.family = G::kFamily;
    std::vector<HelpEntry> topics;
    topics.reserve(kinds.size());
    for (const auto& kind : kinds) topics.push_back(kind.topic);
    const auto seat = [kinds](const GameInfo& game, const RuleValues& values, std::span<const Entrant> entrants,
                              const Lineup& lineup, Resources& resources) {
        std::string variant = fmt::format("{} {}", game.name, values.text());
        const auto make_rules = [&] { return std::make_shared<Rules>(G::make_rules(values)); };
        auto rules = reading("rule", [&] { return resources.cache.once<Rules>(variant, make_rules); });
        if constexpr (requires { G::turn_of(*rules, lineup); }) {
            const int turn = reading("from", [&] { return G::turn_of(*rules, lineup); });
            rules = std::make_shared<Rules>(rules->at_turn(turn));
            variant += fmt::format(" {}", turn);
        }
        const int players = static_cast<int>(entrants.size());
        std::vector<std::shared_ptr<const Strategy>> strategies;
        for (const Entrant& entrant : entrants) {
            strategies.push_back(resources.cache.once<Strategy>(
                fmt::format("{} {} {}={}", variant, players, entrant.label, entrant.text), [&] {
                    return kinds[entrant.kind].make({{entrant, game, values, players, resources}, rules});
                }));
        }
        return reading(
            "from", [&] { return std::shared_ptr<const Matchup>(G::seat(rules, lineup.from, std::move(strategies))); });
    };
    return {std::move(info), std::move(topics), seat};
}

}  // namespace dicelab
