#include "api/report/variants.h"

#include <filesystem>

#include "analysis/placeholders.h"
#include "api/family.h"
#include "api/grid.h"
#include "api/options.h"
#include "sim/turn/layout.h"

namespace dicelab::api {
namespace {

constexpr std::size_t kMostVariants = 200;

const std::vector<std::string> kReportColumns{"variant",    "measure", "seat",     "value",      "value_low",
                                              "value_high", "games",   "strategy", "game",       "rules",
                                              "players",    "from",    "seed",     "confidence", "out_of"};

/// Returns what a varied name stands for: the rule that is set to it alone, or else the name itself.
std::string subject_of(const Arguments& arguments, const std::string& name) {
    for (const std::string& assignments : arguments.list("rule")) {
        for (const std::string_view rule : words(assignments)) {
            if (rule.ends_with("={" + name + "}"))
                return replaced(canonical_name(rule.substr(0, rule.find('='))), "-", " ");
        }
    }
    return arguments.text("from") == "{" + name + "}" ? "from" : name;
}

}  // namespace

Arguments with_players_varied(Arguments arguments) {
    const std::string players = arguments.text("players").value_or("");
    if (!is_list_of_values(players)) return arguments;
    arguments.options["players"] = {"{table_size}"};
    std::vector<std::string>& varied = arguments.options["vary"];
    varied.insert(varied.begin(), "table_size=" + players);
    return arguments;
}

Plan plan_variants(Arguments arguments) {
    if (arguments.strategies.size() > 1) {
        throw InputError("in a report everybody plays one strategy, not {}; give the size of the table with --players",
                         arguments.strategies.size())
            .about("strategies");
    }
    if (arguments.strategies.empty()) arguments.strategies = {"random"};
    const std::string from = arguments.text("from").value_or("");
    const int in_position = from.find('{') == std::string::npos ? turn::players_in_position(from) : 0;
    const GameInfo& game = arguments.game().info();
    arguments.options.try_emplace(
        "players", std::vector{std::to_string(std::clamp(in_position, game.usual_players(), game.most_players))});
    Plan plan;
    arguments.has("vary") ? add_grid(arguments, kReportColumns, plan)
                          : plan.matchups.push_back({read_lineup(arguments)});
    if (plan.matchups.size() > kMostVariants)
        throw InputError("this report has {} variants, and the limit is {}; vary fewer values",
                         with_commas(plan.matchups.size()), kMostVariants)
            .about("vary");
    return plan;
}

std::string name_of_variant(const Arguments& arguments, const Plan& plan, std::size_t variant, bool with_players) {
    const std::vector<std::string> of_players = placeholders(arguments.text("players").value_or(""));
    const MatchupPlan& cell = plan.matchups[variant];
    const std::size_t players = cell.lineup.strategies.size();
    std::vector<std::string> parts;
    if (with_players && !of_players.empty())
        parts.push_back(fmt::format("{} player{}", players, players == 1 ? "" : "s"));
    for (std::size_t i = 0; i < plan.varied.size(); ++i) {
        if (!find_name(plan.varied[i], of_players))
            parts.push_back(printable(subject_of(arguments, plan.varied[i]) + " " + cell.values[i]));
    }
    return join(parts, ", ");
}

std::string title_of_game(const std::string& game) {
    static const std::vector<std::string> kSmallWords{"a", "and", "of", "the"};
    const std::string stem = replaced(std::filesystem::path(game).stem(), "cant-", "can't-");
    std::vector<std::string> title = strings_of(words(stem, "-_ "));
    for (std::string& word : title) {
        if (word[0] >= 'a' && word[0] <= 'z' && (&word == title.data() || !find_name(word, kSmallWords)))
            word[0] = static_cast<char>(std::toupper(word[0]));
    }
    return printable(join(title, " "));
}

std::vector<std::string> rules_in_words(const Arguments& arguments, const Plan& plan) {
    const GameInfo& game = arguments.game().info();
    std::vector<std::vector<std::string>> by_variant;
    for (const MatchupPlan& cell : plan.matchups)
        by_variant.push_back(family_of(arguments).rules_in_words(game, RuleValues(game.rules, cell.lineup.rules)));
    const auto is_shared = [&](const std::string& sentence) {
        return std::ranges::all_of(by_variant, [&](const auto& own) { return std::ranges::count(own, sentence) > 0; });
    };
    std::vector<std::string> sentences;
    std::ranges::copy_if(by_variant[0], std::back_inserter(sentences), is_shared);
    // A longer list would bury the verdicts, and the names of the variants say how they differ.
    constexpr std::size_t kMostVaried = 6;
    std::vector<std::string> varied;
    for (std::size_t variant = 0; variant < by_variant.size(); ++variant) {
        std::vector<std::string> own = by_variant[variant];
        std::erase_if(own, is_shared);
        const std::string line =
            fmt::format("With {}: {}", name_of_variant(arguments, plan, variant, false), join(own, " "));
        if (!own.empty() && std::ranges::count(varied, line) == 0) varied.push_back(line);
    }
    if (varied.size() <= kMostVaried) sentences.insert(sentences.end(), varied.begin(), varied.end());
    return sentences;
}

}  // namespace dicelab::api
