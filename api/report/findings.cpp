#include "api/report/findings.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "api/report/verdicts.h"
#include "api/summary/wording.h"
#include "base/text.h"

namespace dicelab::api {
namespace {

constexpr std::size_t kMostNamed = 4;

using Field = std::vector<const ReportedVariant*>;

std::string names_of(const Field& field, std::string ReportedVariant::*name) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min(kMostNamed, field.size()); ++i) names.push_back(field[i]->*name);
    if (field.size() > kMostNamed) names.push_back(fmt::format("{} more", field.size() - kMostNamed));
    return join(names, "; ");
}

std::optional<Estimate> measure_of(const ReportedVariant& variant, std::string_view name) {
    const Estimate* found = variant.measures.find(name);
    return found != nullptr ? std::optional(*found) : std::nullopt;
}

std::string lower_case(std::string words) {
    words[0] = static_cast<char>(std::tolower(words[0]));
    return words;
}

/// A contest compares the variants that have as many players, on one question.
struct Contest {
    const char* question;
    const char* superlative;
    double sign;   ///< It is 1 if the highest value wins.
    double slack;  ///< Values that differ by less than this, or by less than a twentieth, are alike to a player.
    std::optional<Estimate> (*measure)(const ReportedVariant&);
    std::optional<std::string> (*verdict)(const ReportedVariant&);
    std::string (*tell)(const ReportedVariant&, const Estimate&);
};

constexpr std::array kContests{
    Contest{"Is it fair?", "fairest", -1, 0.005,
            [](const ReportedVariant& variant) {
                const std::vector<Estimate> rates = variant.measures.by_seat("seat_win_rate");
                return rates.empty() ? std::nullopt : std::optional(gap_of(rates));
            },
            verdict_on_fairness,
            [](const ReportedVariant& /*variant*/, const Estimate& gap) {
                return fmt::format("seats {:.1f} percentage points apart", 100 * gap.value);
            }},
    Contest{"How long does it last?", "shortest", -1, 0,
            [](const ReportedVariant& variant) { return measure_of(variant, "minutes_mean"); },
            [](const ReportedVariant& /*variant*/) { return std::optional<std::string>(); },
            [](const ReportedVariant& /*variant*/, const Estimate& minutes) { return about_minutes(minutes.value); }},
    Contest{"Is there much to learn?", "deepest", 1, 0.01, depth_of, verdict_on_depth,
            [](const ReportedVariant& variant, const Estimate& /*depth*/) {
                return fmt::format("a rule of three lines wins {:.1f}% against the best players",
                                   100 * variant.measures.find("simple_rule_win_rate")->value);
            }},
    Contest{"Does it stay exciting?", "most open", 1, 0.01,
            [](const ReportedVariant& variant) { return measure_of(variant, "comeback_rate"); }, verdict_on_suspense,
            [](const ReportedVariant& /*variant*/, const Estimate& rate) {
                return fmt::format("{:.0f}% of winners were behind at half-time", 100 * rate.value);
            }}};

/// Returns the best variant, and then those that are alike or cannot be told from it. They are taken as independent,
/// and any pair might have been the one compared.
Field leaders_of(const Contest& contest, Field field, double confidence) {
    const auto size = [&](const ReportedVariant* variant) { return contest.measure(*variant).value(); };
    std::ranges::stable_sort(field, std::greater{}, [&](auto* variant) { return contest.sign * size(variant).value; });
    const double z = simultaneous_bound(confidence, std::max<std::size_t>(1, field.size() * (field.size() - 1) / 2));
    const Estimate best = size(field[0]);
    std::erase_if(field, [&](const ReportedVariant* other) {
        const double alike =
            std::max({contest.slack, std::abs(best.value) / 20, z * std::hypot(best.error, size(other).error)});
        return std::abs(best.value - size(other).value) > alike;
    });
    return field;
}

std::string describe_table(const Contest& contest, const Field& rivals, const Field& leaders) {
    const ReportedVariant& best = *leaders[0];
    const std::optional<std::string> verdict = contest.verdict(best);
    const std::string figures =
        (verdict ? lower_case(*verdict) + "; " : "") + contest.tell(best, contest.measure(best).value());
    const std::string table =
        best.facts.players() == 1 ? "Alone" : fmt::format("With {} players", best.facts.players());
    if (rivals.size() == 1) return fmt::format("{}: {}.", table, figures);
    if (leaders.size() == rivals.size()) return fmt::format("{}, all variants are much alike: {}.", table, figures);
    return fmt::format("{}, the {} {} {}: {}.", table, contest.superlative, leaders.size() == 1 ? "is" : "are",
                       names_of(leaders, &ReportedVariant::name_at_its_table), figures);
}

/// Returns the verdict that all share, or else those at the two ends.
std::string span_of_verdicts(const Contest& contest, const Field& field, bool is_everybody) {
    const auto [least, most] =
        std::ranges::minmax(field, {}, [&](auto* variant) { return contest.measure(*variant).value().value; });
    const auto words = [&](const ReportedVariant* variant) {
        return lower_case(
            contest.verdict(*variant).value_or(contest.tell(*variant, contest.measure(*variant).value())));
    };
    std::set<std::string> all;
    for (const ReportedVariant* variant : field) all.insert(words(variant));
    if (all.size() == 1) return (is_everybody ? "In every variant: " : "Where it could be judged: ") + words(least);
    return words(least) != words(most) ? fmt::format("From {} to {}", words(least), words(most))
                                       : "It depends on the variant";
}

/// A designer chooses the rules but seldom the number of players, so each size of table is judged by itself.
std::optional<Finding> compare(const Contest& contest, std::span<const ReportedVariant> variants, double confidence) {
    Field field;
    std::map<int, Field> by_players;
    for (const ReportedVariant& variant : variants) {
        if (variant.has_weak_player || !contest.measure(variant)) continue;
        field.push_back(&variant);
        by_players[variant.facts.players()].push_back(&variant);
    }
    if (field.empty()) return std::nullopt;
    Finding finding{contest.question, span_of_verdicts(contest, field, field.size() == variants.size()), ""};
    std::set<std::string> winners;
    for (const auto& [players, rivals] : by_players) {
        const Field leaders = leaders_of(contest, rivals, confidence);
        finding.list.push_back(describe_table(contest, rivals, leaders));
        winners.insert(leaders.size() == 1 && rivals.size() > 1 ? leaders[0]->name_at_its_table : "");
    }
    if (by_players.size() > 1 && winners.size() == 1 && !winners.begin()->empty())
        finding.detail =
            fmt::format("The {} is {}, for every number of players.", contest.superlative, *winners.begin());
    return finding;
}

std::string side_by_side(std::span<const ReportedVariant> variants) {
    constexpr std::size_t kMostShown = 24;
    std::vector<std::vector<std::string>> table{{"", "starter wins", "minutes", "turns", "simple rule", "comebacks"}};
    for (const ReportedVariant& variant : variants.first(std::min(kMostShown, variants.size()))) {
        const auto cell = [&](std::string_view name, bool is_rate) {
            const Estimate* found = variant.measures.find(name);
            return found == nullptr ? ""
                                    : fmt::format("{:.1f}{}", (is_rate ? 100 : 1) * found->value, is_rate ? "%" : "");
        };
        table.push_back({variant.name, cell("seat_win_rate", true), cell("minutes_mean", false),
                         cell("turns_mean", false), cell("simple_rule_win_rate", true), cell("comeback_rate", true)});
    }
    for (std::size_t column = table[0].size(); --column > 0;) {
        if (std::any_of(table.begin() + 1, table.end(), [&](const auto& row) { return !row[column].empty(); }))
            continue;
        for (auto& row : table) row.erase(row.begin() + static_cast<std::ptrdiff_t>(column));
    }
    return table[0].size() > 1 ? columns(table) : "";
}

}  // namespace

std::vector<Finding> findings_of(std::span<const ReportedVariant> variants, double confidence) {
    if (variants.size() == 1) return findings_on(variants[0]);
    std::vector<Finding> findings;
    for (const Contest& contest : kContests) {
        if (std::optional<Finding> finding = compare(contest, variants, confidence))
            findings.push_back(std::move(*finding));
    }
    return findings;
}

std::vector<std::string> method_of(std::span<const ReportedVariant> variants, const Trial& trial) {
    std::map<std::string, Field> by_strategy;
    Field unjudged;
    for (const ReportedVariant& variant : variants) {
        by_strategy[variant.facts.labels[0]].push_back(&variant);
        if (variant.has_weak_player) unjudged.push_back(&variant);
    }
    std::vector<std::string> method;
    if (!unjudged.empty()) {
        method.push_back(
            fmt::format("There are no seat figures and no verdicts for {}. The expert has failed to learn it, and a "
                        "weak player can "
                        "make an unfair game look fair. For seat figures, name a strategy, such as expert:effort=10.",
                        variants.size() == 1 ? "this game" : names_of(unjudged, &ReportedVariant::name)));
    }
    // A strategy with a varied name differs from variant to variant, and their names show how.
    for (const auto& [strategy, field] : by_strategy) {
        if (by_strategy.size() <= 2)
            method.push_back(
                fmt::format("Everybody plays {}{}.", printable(strategy),
                            by_strategy.size() == 1 ? "" : " in " + names_of(field, &ReportedVariant::name)));
    }
    if (variants.size() == 1 && variants[0].simple_rule) {
        method.push_back(fmt::format("The simple rule is '{}', and plays against {}.",
                                     printable(variants[0].simple_rule.value().strategy), variants[0].best_player));
    }
    if (std::ranges::any_of(variants, &ReportedVariant::awaits_expert))
        method.emplace_back(
            "An expert must first learn the game for a verdict on its depth; --measures simple_rule_win_rate asks for "
            "that.");
    if (trial.wants("minutes_mean"))
        method.push_back(fmt::format("Minutes assume {} seconds a roll and {} a decision.", trial.seconds_a_roll,
                                     trial.seconds_a_decision));
    method.push_back(fmt::format("Ranges are {} intervals.", percent(trial.confidence)));
    return method;
}

std::string describe_report(std::span<const ReportedVariant> variants, const Trial& trial) {
    std::string text = variants.size() > 1 ? side_by_side(variants) : "";
    for (const Finding& finding : findings_of(variants, trial.confidence)) {
        text += finding.question + (finding.verdict.empty() ? "" : " " + finding.verdict + ".") + "\n";
        if (!finding.detail.empty()) text += fmt::format("  {}\n", finding.detail);
        for (const std::string& line : finding.list) text += fmt::format("- {}\n", line);
        text += "\n";
    }
    return text + join(method_of(variants, trial), " ") + "\n";
}

}  // namespace dicelab::api
