#include "analysis/stored_runs/answers.h"
#include "analysis/stored_runs/json.h"
#include "base/text.h"

namespace dicelab {
namespace {

using records::Json;

/// Returns what a matchup means, however it was typed.
Json meaning_of(const Study& study, std::size_t matchup) {
    const MatchupPlan& plan = study.plan.matchups[matchup];
    Json json = records::encode(study.facts[matchup]);
    // This bound follows from the game and its rules, and a release may find a closer one.
    json.erase("most_points");
    json.update({{"strategies", plan.lineup.strategies},
                 {"roles", plan.roles},
                 {"values", plan.values},
                 {"entrants", plan.entrants},
                 {"turn", plan.lineup.turn ? Json(*plan.lineup.turn) : Json()}});
    return json;
}

Json settings_of(const Study& study) {
    const Plan& plan = study.plan;
    Json json = records::encode_settings(plan);
    json.erase("games");
    json.update({{"name", study.name}, {"number of matchups", plan.matchups.size()}});
    return json;
}

std::string first_difference(const Json& stored, const Json& other, std::span<const std::string> ignored,
                             bool may_imply_turn = false) {
    for (const auto& item : stored.items()) {
        const Json now = other.value(item.key(), Json());
        // An older release began with the first turn where none was given.
        const bool is_first_turn = item.key() == "turn" && may_imply_turn && item.value().is_null() && now == 1;
        if (item.value() != now && !is_first_turn && !find_name(item.key(), ignored))
            return fmt::format("{} {}, not {}", item.key(), item.value().dump(), now.dump());
    }
    return "";
}

}  // namespace

std::string plan_difference(const Study& stored, const Study& other, std::span<const std::string> ignored) {
    if (const std::string found = first_difference(settings_of(stored), settings_of(other), ignored); !found.empty())
        return "it has " + found;
    for (std::size_t i = 0; i < stored.facts.size(); ++i) {
        const std::string found = first_difference(meaning_of(stored, i), meaning_of(other, i), ignored,
                                                   stored.dice_version <= other.dice_version);
        if (!found.empty()) return fmt::format("its matchup {} has {}", i + 1, found);
    }
    for (const auto& [path, sum] : stored.digests) {
        const auto now = other.digests.find(path);
        if (now == other.digests.end() || now->second != sum)
            return fmt::format("the file {} has changed", quote(path));
    }
    if (const auto strategy = find_changed_answers(stored.answers, other.answers))
        return fmt::format("{} has changed, for it answers the same questions differently", quote(*strategy));
    return "";
}

}  // namespace dicelab
