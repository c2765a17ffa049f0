#include "analysis/stored_runs/dice_versions.h"

#include <algorithm>

#include "base/text.h"

namespace dicelab {
namespace {

struct GameChange {
    int dice_version;
    const char* description;
    bool (*bears_on)(const Study&);
    std::vector<std::string> keys{};
};

bool compares_with_fixed_starter(const Study& study) {
    const Plan& plan = study.plan;
    return plan.test && !plan.has_rival() && (plan.was_asked_as_listed || plan.schedule.first == First::listed);
}

bool begins_with_implied_ladder(const Study& study) {
    return std::any_of(study.facts.begin(), study.facts.end(), [](const MatchupFacts& facts) {
        const auto rules = words(facts.rules, " ;,");
        const auto has = [&](std::string_view rule) { return std::count(rules.begin(), rules.end(), rule) > 0; };
        if (!facts.scoring.double_wins || facts.from.empty() || facts.turn) return false;
        const std::string_view side = split(facts.from, "/")[0];
        const bool is_start = side.starts_with("24:") && has(fmt::format("checkers={}", side.substr(3))) &&
                              facts.from == fmt::format("{0}/{0}", side);
        return has("doubles=ladder") && !has("ladder-after=0") && !is_start;
    });
}

bool has_powers_in_expression(const Study& study) {
    const auto has_powers = [](const std::string& strategy) {
        const std::string text = replaced(canonical_name(strategy), " ", "");
        const std::size_t expression = std::min(text.find("stop-if:"), text.find("maximize:"));
        const auto has = [&](std::string_view part) { return text.find(part, expression) != std::string::npos; };
        return has("^") || has("exp(") || has("log(");
    };
    return std::any_of(study.plan.matchups.begin(), study.plan.matchups.end(), [&](const MatchupPlan& matchup) {
        return std::any_of(matchup.lineup.strategies.begin(), matchup.lineup.strategies.end(), has_powers);
    });
}

/// Returns whether a table of two or more plays this built-in game with no house rule, and a strategy that in
/// release 1.1 did or did not bring in the dice of its file.
bool has_plain_race(const Study& study, std::string_view game, std::size_t own_rules, bool on_dice_of_file) {
    const auto needed_file = [](const std::string& strategy) {
        const std::string text = canonical_name(strategy);
        const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
        return has("maximize:") || has("optimal:") ||
               (has("stop-if:") && (has("round-number") || has("last-turn") || has("bust-chance")));
    };
    for (std::size_t i = 0; i < study.facts.size(); ++i) {
        const MatchupFacts& facts = study.facts[i];
        const std::vector<std::string>& strategies = study.plan.matchups[i].lineup.strategies;
        if (facts.game == game && facts.players() > 1 && words(facts.rules).size() == own_rules &&
            std::any_of(strategies.begin(), strategies.end(), needed_file) == on_dice_of_file)
            return true;
    }
    return false;
}

bool has_learned_gioul_player(const Study& study) {
    const auto is_learned = [](const std::string& strategy) {
        // A label may come before the kind, and settings after it.
        const std::string text = canonical_name(strategy);
        const std::string_view head = std::string_view(text).substr(0, text.find(':'));
        const std::string_view kind = trim(head.substr(head.rfind('=') + 1));
        return kind == "expert" || kind == "network";
    };
    for (std::size_t i = 0; i < study.facts.size(); ++i) {
        if (study.facts[i].scoring.double_wins &&
            std::ranges::any_of(study.plan.matchups[i].lineup.strategies, is_learned))
            return true;
    }
    return false;
}

/// A new change goes at the end, with the next number.
const std::vector<GameChange>& game_changes() {
    static const std::vector<GameChange> changes{
        {2, "compare has each strategy play both sides", compares_with_fixed_starter, {"first", "paired"}},
        {3, "the position tells whether the plain rolls are over and doubles climb the ladder",
         begins_with_implied_ladder},
        {4, "exp, log and ^ in expressions round alike on every system", has_powers_in_expression},
        {5, "a list with gaps in a game file has the length of its last place",
         [](const Study& study) { return study.traits.measures_gaps; }},
        {6, "optimal solves a turn's long loops as equations",
         [](const Study& study) { return study.traits.solves_slow_loop; }},
        {7, "Pig is played from its file, with other dice",
         [](const Study& study) { return has_plain_race(study, "pig", 1, false); }},
        {8, "Run For It has the same dice for every kind of strategy",
         [](const Study& study) { return has_plain_race(study, "run-for-it", 2, true); }},
        {9, "optimal plays for the best points among choices that win equally often",
         [](const Study& study) { return study.traits.breaks_ties_by_points; }},
        {10, "optimal chooses otherwise where best replies cycle",
         [](const Study& study) { return study.traits.has_cycling_replies; }},
        {11, "expert and network: play Gioul with a better search", has_learned_gioul_player},
        {12, "a table with the column opponent heeds its column turn among three or more players",
         [](const Study& study) { return study.traits.table_sees_place; }},
    };
    return changes;
}

}  // namespace

int latest_dice_version() { return game_changes().back().dice_version; }

int dice_version_of(const Study& study) {
    int version = 1;
    for (const GameChange& change : game_changes()) version = change.bears_on(study) ? change.dice_version : version;
    return version;
}

std::string describe_change(int dice_version) {
    const auto found = std::ranges::find(game_changes(), dice_version, &GameChange::dice_version);
    return found == game_changes().end() ? "the dice have changed" : found->description;
}

GameChanges changes_since(int dice_version, const Study& study) {
    GameChanges since;
    for (const GameChange& change : game_changes()) {
        if (change.dice_version <= dice_version || !change.bears_on(study)) continue;
        since.description += fmt::format("{}{}", since.description.empty() ? "" : "; ", change.description);
        since.keys.insert(since.keys.end(), change.keys.begin(), change.keys.end());
    }
    return since;
}

}  // namespace dicelab
