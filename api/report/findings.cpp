#include "api/report/findings.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "api/summary/wording.h"
#include "base/text.h"

namespace dicelab::api {
namespace {

constexpr std::size_t kMostNamed = 4;

/// Returns the gap between the luckiest and the unluckiest seat. Its error is a bound, since the rates rest on each
/// other.
Estimate seat_gap(const ReportedVariant& variant) {
    const std::vector<Estimate> rates = variant.measures.seat_win_rates();
    const auto [least, most] =
        std::minmax_element(rates.begin(), rates.end(), [](auto& a, auto& b) { return a.value < b.value; });
    return {most->value - least->value, std::max(0.0, most->low - least->high), most->high - least->low,
            most->error + least->error};
}

/// Returns what a strategy wins that is no better than the others. From a given position that is what the starter wins.
Estimate par_of(const ReportedVariant& variant) {
    const double even = 1.0 / variant.facts.players();
    return variant.facts.from.empty() ? Estimate{even, even, even} : *variant.measures.find("seat_win_rate");
}

std::string describe_par(const ReportedVariant& variant) {
    return fmt::format("where {} {:.3g}%",
                       variant.facts.from.empty() ? "an even share is" : "among equals that seat wins",
                       100 * par_of(variant).value);
}

/// Returns how much of the way from par to always winning the strategy gets, so that table sizes can be compared.
Estimate skill_beyond_even(const ReportedVariant& variant) {
    const Estimate par = par_of(variant);
    const Estimate& skill = *variant.measures.find("skill");
    const double room = std::max(1 - par.value, par.error);
    return {.value = (skill.value - par.value) / room, .error = (skill.error + par.error) / room};
}

std::string seat_name(std::size_t seat) { return seat == 0 ? "the starter" : fmt::format("seat {}", seat + 1); }

std::string describe_fairness(const ReportedVariant& variant, double confidence) {
    const std::vector<Estimate> rates = variant.measures.seat_win_rates();
    const auto [least, most] =
        std::minmax_element(rates.begin(), rates.end(), [](auto& a, auto& b) { return a.value < b.value; });
    const Estimate gap = seat_gap(variant);
    std::string text =
        gap.low > 0 && gap.value > simultaneous_bound(confidence, rates.size() * (rates.size() - 1) / 2) * gap.error
            ? fmt::format("The seats differ: {} wins {} and {} {}.", seat_name(most - rates.begin()),
                          percent_range(*most), seat_name(least - rates.begin()), percent_range(*least))
            : fmt::format("These games show no seat to be better than another: the starter wins {}.",
                          percent_range(rates[0]));
    if (const Estimate& ties = *variant.measures.find("tie_rate"); ties.value > 0)
        text += fmt::format(" {} of games end level.", percent_range(ties));
    return text + "\n";
}

std::string describe_skill(const ReportedVariant& variant) {
    const Measures& measures = variant.measures;
    const Estimate par = par_of(variant);
    const Estimate& skill = *measures.find("skill");
    std::string text = fmt::format("{}: against random play it wins {}, {}.",
                                   skill.low > par.high   ? "Skill matters"
                                   : skill.high < par.low ? "This strategy is worse than chance"
                                                          : "These games show no skill",
                                   percent_range(skill), describe_par(variant));
    if (const Estimate* rate = measures.find("best_threshold_win_rate")) {
        text += fmt::format(" The best plain rule, to stop at {:.0f} points, {} {} against it.",
                            measures.find("best_threshold")->value,
                            rate->low > par.high ? "does better, and wins" : "wins", percent_range(*rate));
    }
    return text + "\n";
}

std::string describe_one(const ReportedVariant& variant, double confidence) {
    const auto of = [&](std::string_view name) { return *variant.measures.find(name); };
    const bool is_judged = variant.facts.players() > 1 && !variant.has_weak_player;
    std::string text = is_judged ? describe_fairness(variant, confidence) : "";
    text += fmt::format("A game takes {:.1f} turns on average. Half end within {:.0f}, and 99 in 100 within {:.0f}.\n",
                        of("turns_mean").value, of("turns_p50").value, of("turns_p99").value);
    if (is_judged) text += describe_skill(variant);
    if (variant.measures.find("lead_changes") != nullptr) {
        text += fmt::format("The lead changes {:.1f} times a game, and {:.0f}% of winners were behind at half-time.\n",
                            of("lead_changes").value, 100 * of("comeback_rate").value);
    }
    text += fmt::format("A game has {:.1f} decisions, or {:.1f} a turn.", of("decisions").value,
                        of("decisions").value / of("turns_mean").value);
    if (const Estimate* busts = variant.measures.find("bust_rate"))
        text += fmt::format(" {:.0f}% of turns bank nothing.", 100 * busts->value);
    return text + "\n";
}

struct Contest {
    std::string_view superlative;
    double sign;  // It is 1 if the highest value wins.
    Estimate (*measure)(const ReportedVariant&);
    std::string (*tell)(const ReportedVariant&);
};

constexpr Contest kFairest{"fairest", -1, seat_gap, [](const ReportedVariant& variant) {
                               return fmt::format("its best and worst seats are {} apart",
                                                  points_range(seat_gap(variant)));
                           }};
constexpr Contest kShortest{
    "shortest", -1, [](const ReportedVariant& variant) { return *variant.measures.find("turns_mean"); },
    [](const ReportedVariant& variant) {
        return fmt::format("{:.1f} turns on average", variant.measures.find("turns_mean")->value);
    }};
constexpr Contest kMostSkilful{"most skilful", 1, skill_beyond_even, [](const ReportedVariant& variant) {
                                   return fmt::format("it wins {} against random play, {}",
                                                      percent_range(*variant.measures.find("skill")),
                                                      describe_par(variant));
                               }};

using Field = std::vector<const ReportedVariant*>;

std::string names_of(const Field& field) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min(kMostNamed, field.size()); ++i) names.push_back(field[i]->name);
    if (field.size() > kMostNamed) names.push_back(fmt::format("{} more", field.size() - kMostNamed));
    return join(names, "; ");
}

/// Returns the best variant, and those that cannot be told from it. They are taken as independent, and any pair might
/// have been the one compared.
Field leaders_of(const Contest& contest, const Field& field, double confidence) {
    const auto worth = [&](const ReportedVariant* variant) { return contest.sign * contest.measure(*variant).value; };
    const ReportedVariant* best =
        *std::max_element(field.begin(), field.end(), [&](auto a, auto b) { return worth(a) < worth(b); });
    const double z = simultaneous_bound(confidence, field.size() * (field.size() - 1) / 2);
    Field leaders;
    for (const ReportedVariant* other : field) {
        if (worth(best) - worth(other) <= z * std::hypot(contest.measure(*best).error, contest.measure(*other).error))
            leaders.push_back(other);
    }
    return leaders;
}

std::string describe_winner(const Contest& contest, const Field& field, double confidence,
                            const std::string& setting = "") {
    if (field.size() < 2) return "";
    const Field leaders = leaders_of(contest, field, confidence);
    if (leaders.size() == 1)
        return fmt::format("The {}{} is {}: {}.\n", contest.superlative, setting, leaders[0]->name,
                           contest.tell(*leaders[0]));
    return fmt::format("These games cannot tell which is the {}{}, among {}.\n", contest.superlative, setting,
                       names_of(leaders));
}

/// A designer chooses the rules but seldom the number of players, so each size of table is judged by itself.
std::string describe_fairest(const Field& field, double confidence) {
    std::map<int, Field> by_players;
    for (const ReportedVariant* variant : field) by_players[variant->facts.players()].push_back(variant);
    if (by_players.size() < 2 || by_players.size() == field.size()) return describe_winner(kFairest, field, confidence);
    std::string each;
    std::set<std::string> winners;
    double widest = 0;
    for (const auto& [players, rivals] : by_players) {
        each += describe_winner(kFairest, rivals, confidence, fmt::format(" for {} players", players));
        for (const ReportedVariant* leader : leaders_of(kFairest, rivals, confidence)) {
            winners.insert(leader->name_at_its_table);
            widest = std::max(widest, seat_gap(*leader).high);
        }
    }
    if (winners.size() > 1) return each;
    return fmt::format(
        "The fairest is {}, for every number of players: its best and worst seats are at most {:.1f} points apart.\n",
        *winners.begin(), std::ceil(1000 * widest) / 10);
}

std::string describe_players(std::span<const ReportedVariant> variants) {
    std::map<std::string, Field> by_strategy;
    Field unjudged;
    for (const ReportedVariant& variant : variants) {
        by_strategy[variant.facts.labels[0]].push_back(&variant);
        if (variant.has_weak_player) unjudged.push_back(&variant);
    }
    std::string text;
    if (!unjudged.empty()) {
        text = fmt::format(
            "There are no seat figures and no verdicts for {}. The expert has failed to learn it, and a weak player "
            "can "
            "make an unfair game look fair. For seat figures, name a strategy, such as expert:effort=10.\n",
            variants.size() == 1 ? "this game" : names_of(unjudged));
    }
    // A strategy with a varied name differs from variant to variant, and the table shows how.
    if (by_strategy.size() > 2) return text;
    for (const auto& [strategy, field] : by_strategy)
        text += fmt::format("Everybody plays {}{}. ", printable(strategy),
                            by_strategy.size() == 1 ? "" : " in " + names_of(field));
    return text;
}

std::string side_by_side(std::span<const ReportedVariant> variants) {
    constexpr std::size_t kMostShown = 24;
    std::vector<std::vector<std::string>> table{
        {"", "starter wins", "seat gap", "turns", "99% within", "skill", "lead changes", "comebacks", "decisions"}};
    for (const ReportedVariant& variant : variants.first(std::min(kMostShown, variants.size()))) {
        const auto cell = [&](std::string_view name, double scale, int digits) {
            const Estimate* found = variant.measures.find(name);
            return found == nullptr ? "" : fmt::format("{:.{}f}{}", scale * found->value, digits, scale > 1 ? "%" : "");
        };
        table.push_back({variant.name, cell("seat_win_rate", 100, 1),
                         variant.measures.find("seat_win_rate") != nullptr
                             ? fmt::format("{:.1f}", 100 * seat_gap(variant).value)
                             : "",
                         cell("turns_mean", 1, 1), cell("turns_p99", 1, 0), cell("skill", 100, 1),
                         cell("lead_changes", 1, 2), cell("comeback_rate", 100, 1), cell("decisions", 1, 1)});
    }
    return columns(table);
}

}  // namespace

std::string describe_report(std::span<const ReportedVariant> variants, double confidence) {
    const std::string closing =
        fmt::format("{}Ranges are {} intervals.\n", describe_players(variants), percent(confidence));
    if (variants.size() == 1) return describe_one(variants[0], confidence) + closing;

    Field all;
    Field contested;
    for (const ReportedVariant& variant : variants) {
        if (variant.has_weak_player) continue;
        all.push_back(&variant);
        if (variant.facts.players() > 1) contested.push_back(&variant);
    }
    return side_by_side(variants) + describe_fairest(contested, confidence) +
           describe_winner(kShortest, all, confidence) + describe_winner(kMostSkilful, contested, confidence) + closing;
}

}  // namespace dicelab::api
