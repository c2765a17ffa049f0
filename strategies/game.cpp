#include "strategies/game.h"

#include "base/errors.h"
#include "base/text.h"

namespace dicelab {

Game::Game(GameInfo info, std::vector<HelpEntry> kinds, SetUp its_set_up, Seat seat)
    : info_(std::move(info)), kinds_(std::move(kinds)), set_up_(its_set_up), seat_(std::move(seat)) {
    for (const HelpEntry& kind : kinds_) kind_names_.push_back(kind.name.substr(0, kind.name.find_first_of(":[")));
}

Entrant Game::parse_strategy(std::string_view text, const Guests& guests) const {
    const std::size_t equals = text.rfind('=');
    const auto guest = guests.find(std::string(text.substr(equals + 1)));
    if (guest == guests.end()) return parse_entrant(text, info_.name, kind_names_);
    // A guest is asked in the terms of a plugin, so the game makes the same kind of strategy for it.
    return {
        std::string(text.substr(0, equals)), find_name("plugin", kind_names_).value(), {}, guest->first, guest->second};
}

std::shared_ptr<const Variant> Game::set_up(const Lineup& lineup, int players, Resources& resources) const {
    const RuleValues values = reading("rule", [&] { return RuleValues(info_.rules, lineup.rules); });
    return set_up_(info_, values, lineup, players, resources);
}

Prepared Game::prepare(const Lineup& lineup, Resources& resources) const {
    const RuleValues values = reading("rule", [&] { return RuleValues(info_.rules, lineup.rules); });
    return reading("strategies", [&] { return seat_strategies(lineup, values, resources); });
}

Prepared Game::seat_strategies(const Lineup& lineup, const RuleValues& values, Resources& resources) const {
    std::vector<Entrant> entrants;
    std::vector<std::string> labels;
    for (const auto& text : lineup.strategies) {
        entrants.push_back(parse_strategy(text, resources.guests));
        const auto is_namesake = [&](const Entrant& other) {
            return other.label == entrants.back().label && other.text != entrants.back().text;
        };
        if (std::any_of(entrants.begin(), entrants.end(), is_namesake)) {
            resources.warnings.add(
                fmt::format("different strategies have the label {}, so results and plots cannot tell them apart",
                            quote(entrants.back().label)));
        }
        labels.push_back(entrants.back().label);
    }
    if (std::cmp_less(entrants.size(), info_.least_players) || std::cmp_greater(entrants.size(), info_.most_players)) {
        throw InputError("{} takes {} players, not {}; list a strategy for each", info_.name, info_.players_text(),
                         entrants.size());
    }
    const auto matchup = seat_(info_, values, entrants, lineup, resources);
    return {matchup,
            {info_.name, values.text(), lineup.from ? matchup->position_text() : "", labels, matchup->scoring(),
             lineup.turn}};
}

}  // namespace dicelab
