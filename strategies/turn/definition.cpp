#include "strategies/turn/definition.h"

#include "sim/text.h"
#include "sim/turn/endless.h"
#include "sim/turn/matchup.h"
#include "strategies/game_parts.h"
#include "strategies/turn/file/embedded.h"
#include "strategies/turn/file/game_file.h"
#include "strategies/turn/kinds.h"
#include "strategies/turn/terms.h"

namespace dicelab::turn {
namespace {

/// A sweep over common rules needs only one, unless the file reads them.
std::shared_ptr<const BuiltGraph> shared_graph(const GameInfo& game, const RuleValues& values, Resources& resources) {
    const auto build = [&] { return std::make_shared<BuiltGraph>(build_graph({game.name, game.source}, values)); };
    std::string own = game.name;
    std::string all = game.name + " with all";
    for (const RuleSpec& spec : game.rules) {
        const auto is_this = [&](const RuleSpec& common) { return common.name == spec.name; };
        const std::string value = fmt::format(" {}", values[spec.name]);
        all += value;
        if (std::none_of(common_rule_specs().begin(), common_rule_specs().end(), is_this)) own += value;
    }
    const auto first = resources.once<BuiltGraph>(own, [&] { return resources.once<BuiltGraph>(all, build); });
    return first->rests_on_common_rules ? resources.once<BuiltGraph>(all, build) : first;
}

std::shared_ptr<const dicelab::Matchup> seat_players(const GameInfo& game, const RuleValues& values,
                                                     std::span<const Entrant> entrants, const Lineup& lineup,
                                                     Resources& resources) {
    const int seats = static_cast<int>(entrants.size());
    const std::shared_ptr<const Rules> rules = rules_of(game, values, resources);
    const Standing start = start_of(*rules, lineup, seats);
    const std::string setting = fmt::format("{} {} {} {}", game.name, values.text(), to_text(start), start.clock);
    resources.once<bool>("ends " + setting, [&] {
        reading("rule", [&] { require_an_end(*rules, start); });
        return std::make_shared<bool>(true);
    });
    Matchup::Players players;
    for (const Entrant& entrant : entrants) {
        if (entrant.is_added)
            throw InputError("the strategy {} is not one for {} under these rules", entrant.label, game.name);
        // Each outsider is known by its label; any other is the same strategy under every label.
        players.push_back(resources.once<Player>(
            fmt::format("{} {}={}", setting, is_outsider(entrant) ? entrant.label : "", entrant.text), [&] {
                auto strategy = make_strategy({{entrant, game, values, seats, resources}, rules}, start);
                return std::make_shared<Player>(rules, std::move(strategy), seats, grain_of(*rules, start));
            }));
    }
    // What is wrong with a strategy in the very first turn should come to light before any game.
    if (players[0]->strategy().sight()) players[0]->law(start);
    return std::make_shared<Matchup>(rules, start, std::move(players));
}

}  // namespace

Game game_of_file(const std::string& name, std::string text) {
    const Outline outline = read_outline({name, text});
    GameInfo info{name,
                  outline.summary.empty() ? "a game file" : outline.summary,
                  kMostPlayers,
                  outline.rules,
                  common_terms(),
                  1,
                  std::string(kFamily),
                  std::move(text)};
    for (const std::string& memory : outline.memory_names) info.terms.push_back({memory, "the turn remembers it"});
    return GameParts::assemble(std::move(info), kind_topics(), seat_players);
}

Game with_house_rules(const Game& race, std::vector<RuleSpec> own_rules) {
    GameInfo info = race.info();
    info.least_players = 1;
    info.source = embedded::game_files().at(info.name);
    own_rules.insert(own_rules.end(), common_rule_specs().begin() + 1, common_rule_specs().end());
    for (RuleSpec& spec : own_rules) {
        spec.is_silent_at_default = true;
        info.rules.push_back(std::move(spec));
    }
    info.terms.insert(info.terms.end(), common_terms().begin() + kRoundNumber, common_terms().end());
    const auto seat = [own_seat = GameParts::seat_of(race)](const GameInfo& game, const RuleValues& values,
                                                            std::span<const Entrant> entrants, const Lineup& lineup,
                                                            Resources& resources) {
        return needs_graph(game, values, entrants) ? seat_players(game, values, entrants, lineup, resources)
                                                   : own_seat(game, values, entrants, lineup, resources);
    };
    return GameParts::assemble(std::move(info), kind_topics(), seat);
}

Game on_its_graph(const Game& game) { return GameParts::assemble(game.info(), kind_topics(), seat_players); }

bool needs_graph(const GameInfo& game, const RuleValues& values, std::span<const Entrant> entrants) {
    const auto released =
        std::count_if(game.rules.begin(), game.rules.end(), [](auto& spec) { return !spec.is_silent_at_default; });
    return game.family == kFamily || std::cmp_greater(values.all().size(), released) || entrants.size() == 1 ||
           std::any_of(entrants.begin(), entrants.end(), is_beyond_races);
}

std::shared_ptr<const Rules> rules_of(const GameInfo& game, const RuleValues& values, Resources& resources) {
    return resources.once<Rules>(game.name + " " + values.text(), [&] {
        const auto built = shared_graph(game, values, resources);
        for (const std::string& warning : built->warnings) resources.warn(warning);
        resources.traits.measures_gaps |= built->measures_gaps;
        auto rules = reading("rule", [&] { return std::make_shared<Rules>(game.name, values, built->graph); });
        rules->speaks_as_race = game.family != kFamily;
        return rules;
    });
}

Standing start_of(const Rules& rules, const Lineup& lineup, int players) {
    if (!lineup.from) return opening_standing(rules, players);
    return reading("from", [&] {
        const std::vector<int> scores = parse_scores(*lineup.from, rules);
        if (std::cmp_not_equal(scores.size(), players)) {
            throw InputError(
                "the position {} has {} score{} for {} player{}; give one for each, separated by commas (and in "
                "--vary, end each position with a semicolon)",
                quote(*lineup.from), scores.size(), scores.size() == 1 ? "" : "s", players, players == 1 ? "" : "s");
        }
        return standing_at(rules, scores, lineup.turn.value_or(1));
    });
}

}  // namespace dicelab::turn
