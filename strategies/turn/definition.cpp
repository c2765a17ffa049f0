#include "strategies/turn/definition.h"

#include "base/text.h"
#include "sim/turn/matchup.h"
#include "strategies/turn/file/embedded.h"
#include "strategies/turn/file/graph_cache.h"
#include "strategies/turn/kinds.h"
#include "strategies/turn/terms.h"
#include "strategies/turn/variant.h"

namespace dicelab::turn {
namespace {

/// Returns the turn graph. A sweep over common rules needs only one, unless the file reads them.
std::shared_ptr<const BuiltGraph> shared_graph(const GameInfo& game, const RuleValues& values, Resources& resources) {
    const auto build = [&] {
        return std::make_shared<BuiltGraph>(recall_or_build_graph({game.name, game.source}, values));
    };
    std::string own = game.name;
    std::string all = game.name + " with all";
    for (const RuleSpec& spec : game.rules) {
        const std::string value = fmt::format(" {}", values[spec.name]);
        all += value;
        if (!is_common_rule(spec.name)) own += value;
    }
    const auto first =
        resources.cache.once<BuiltGraph>(own, [&] { return resources.cache.once<BuiltGraph>(all, build); });
    return first->rests_on_common_rules ? resources.cache.once<BuiltGraph>(all, build) : first;
}

std::shared_ptr<const dicelab::Variant> set_up(const GameInfo& game, const RuleValues& values, const Lineup& lineup,
                                               int players, Resources& resources) {
    return std::make_shared<Variant>(game, values, lineup, players, resources);
}

std::shared_ptr<const Matchup> seat_players(const GameInfo& game, const RuleValues& values,
                                            std::span<const Entrant> entrants, const Lineup& lineup,
                                            Resources& resources) {
    const int seats = static_cast<int>(entrants.size());
    const Variant variant(game, values, lineup, seats, resources);
    const std::shared_ptr<const Rules>& rules = variant.rules();
    const Standing& start = variant.start();
    const std::string setting =
        fmt::format("{} {} {} {}", game.name, values.text(), variant.first_state(0).text(), start.clock);
    Matchup::Players players;
    for (const Entrant& entrant : entrants) {
        // Each outsider is known by its label; any other is the same strategy under every label.
        players.push_back(resources.cache.once<Player>(
            fmt::format("{} {}={}", setting, is_outsider(entrant) ? entrant.label : "", entrant.text), [&] {
                auto strategy = make_strategy({{entrant, game, values, seats, resources}, rules}, variant);
                return std::make_shared<Player>(rules, std::move(strategy), seats, grain_of(*rules, start));
            }));
        resources.traits.table_sees_place |= rules->is_race() && rules->ending == Ending::round &&
                                             players.back()->strategy().sight().value_or(Sight()).place;
    }
    // What is wrong with a strategy in the very first turn should come to light before any game.
    if (!rules->lasting && players[0]->strategy().sight()) players[0]->distribution(start);
    return std::make_shared<Matchup>(rules, start, std::move(players), variant.sheets());
}

}  // namespace

Game game_of_file(const std::string& name, std::string text) {
    const Outline outline = read_outline({name, text});
    GameInfo info{name,
                  outline.summary.empty() ? std::string(kSummaryOfAnyFile) : outline.summary,
                  outline.most_players,
                  outline.rules,
                  common_terms(),
                  outline.least_players,
                  kFamily,
                  std::move(text)};
    if (outline.has_sheets) std::erase_if(info.terms, [](const HelpEntry& term) { return term.name == "bust_chance"; });
    for (const std::string& memory : outline.memory_names) info.terms.push_back({memory, "the turn remembers it"});
    for (const HelpEntry& term : terms_of(outline.layout)) info.terms.push_back(term);
    return {std::move(info), kind_topics(), set_up, seat_players};
}

Game built_in_race(const std::string& name, std::string summary, std::vector<RuleSpec> rules,
                   std::vector<RuleSpec> house_rules, OwnDice own_dice) {
    house_rules.insert(house_rules.end(), common_rule_specs().begin() + 1, common_rule_specs().end());
    for (RuleSpec& spec : house_rules) {
        spec.is_silent_at_default = true;
        rules.push_back(std::move(spec));
    }
    GameInfo info{name,           std::move(summary),
                  kMostPlayers,   std::move(rules),
                  common_terms(), 1,
                  kFamily,        std::string(embedded::game_files().at(name))};
    info.terms.insert(info.terms.begin() + 1, {"run", "the dice that make up those points"});
    const auto seat = [own_dice](const GameInfo& game, const RuleValues& values, std::span<const Entrant> entrants,
                                 const Lineup& lineup, Resources& resources) {
        const auto table = seat_players(game, values, entrants, lineup, resources);
        return own_dice != nullptr && table->rules().shows_only_points(table->players()) ? own_dice(*table, resources)
                                                                                         : table;
    };
    return {std::move(info), kind_topics(), set_up, seat};
}

std::shared_ptr<const Rules> rules_of(const GameInfo& game, const RuleValues& values, Resources& resources) {
    return resources.cache.once<Rules>(game.name + " " + values.text(), [&] {
        const auto built = shared_graph(game, values, resources);
        for (const std::string& warning : built->warnings) resources.warnings.add(warning);
        resources.traits.measures_gaps |= built->measures_gaps;
        auto rules =
            reading("rule", [&] { return std::make_shared<Rules>(game.name, values, built->graph, built->lasting); });
        const auto own_rules =
            std::count_if(game.rules.begin(), game.rules.end(), [](auto& spec) { return !spec.is_silent_at_default; });
        rules->is_built_in = std::cmp_less(own_rules, game.rules.size());
        rules->is_plain_built_in = rules->is_built_in && std::cmp_equal(own_rules, values.all().size());
        return rules;
    });
}

}  // namespace dicelab::turn
