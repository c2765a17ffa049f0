// Makes a game of any race. The race supplies its rules and its matchup, and gets every kind of strategy.
#pragma once

#include "sim/race/matchup.h"
#include "strategies/game.h"
#include "strategies/race/stop_if.h"

namespace dicelab::race {

std::vector<Kind<Rules, Strategy>> kinds();

template <std::derived_from<Matchup> RaceMatchup, Rules (*kMakeRules)(const RuleValues&)>
struct Definition {
    using Rules = race::Rules;
    using Strategy = race::Strategy;

    static constexpr std::string_view kFamily = race::kFamily;

    static Rules make_rules(const RuleValues& values) { return kMakeRules(values); }
    static std::vector<Kind<Rules, Strategy>> kinds() { return race::kinds(); }

    static std::shared_ptr<const Matchup> seat(const std::shared_ptr<const Rules>& rules,
                                               const std::optional<std::string>& from, Matchup::Strategies strategies) {
        const int players = static_cast<int>(strategies.size());
        return std::make_shared<RaceMatchup>(rules, from ? parse_scores(*from, *rules, players) : Scores(players),
                                             std::move(strategies));
    }
};

}  // namespace dicelab::race
