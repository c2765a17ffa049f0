#include "analysis/sweep.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/csv.h"
#include "base/text.h"

namespace dicelab {
namespace {

[[noreturn]] void refuse_size(double matchups) {
    throw InputError("this sweep has {:.0f} matchups or more, and the limit is {}; vary fewer values", matchups,
                     with_commas(kMostMatchups));
}

int decimals_of(std::string_view number) {
    const auto point = number.find('.');
    return point == std::string_view::npos ? 0 : static_cast<int>(number.size() - point - 1);
}

/// Counts in whole multiples of the last decimal place, so that 0.1..0.3:0.1 ends at 0.3.
void append_range(std::string_view range, std::vector<std::string>& values) {
    constexpr double kLargestExact = 1e15;
    const auto dots = range.find("..");
    const auto rest = split(range.substr(dots + 2), ":");
    const std::array texts{trim(range.substr(0, dots)), rest[0], rest.size() > 1 ? rest[1] : "1"};
    const int decimals = std::max({decimals_of(texts[0]), decimals_of(texts[1]), decimals_of(texts[2])});
    const double scale = std::pow(10.0, decimals);
    const auto scaled = [&](std::string_view text) {
        const auto number = text.find_first_of("eE") == std::string_view::npos ? to_real(text) : std::nullopt;
        if (!number || rest.size() > 2 || !(std::abs(*number * scale) < kLargestExact)) {
            throw InputError("the range {} is not FROM..TO:STEP in plain numbers of up to 15 digits, such as 5..30:5",
                             quote(range));
        }
        return std::llround(*number * scale);
    };
    const std::int64_t from = scaled(texts[0]);
    const std::int64_t to = scaled(texts[1]);
    const std::int64_t step = scaled(texts[2]);
    if (step <= 0)
        throw InputError("the range {} has a {} step; give one above 0", quote(range), step == 0 ? "zero" : "negative");
    if (to < from) throw InputError("the range {} is reversed; put the lower end first", quote(range));
    const std::size_t total = values.size() + (to - from) / step + 1;
    if (total > kMostMatchups) refuse_size(static_cast<double>(total));
    for (std::int64_t value = from; value <= to; value += step) {
        std::string text = fixed(static_cast<double>(value) / scale, decimals);
        if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
        if (text.back() == '.') text.pop_back();
        values.push_back(std::move(text));
    }
}

/// Returns whether the item is a range, and not a path such as ../a.csv.
bool is_range(std::string_view item) {
    return item.find("..") != std::string_view::npos && item.find('/') == std::string_view::npos;
}

/// The cells share their dice, which makes their errors alike. Taking them as independent errs on the safe side.
/// The best is picked from the data, so any pair might have been the one compared.
void find_best(const Study& study, int subject, SweepGroup& group) {
    const auto rate = [&](std::size_t matchup) { return study.estimates(matchup).merit(subject); };
    group.best = *std::max_element(group.matchups.begin(), group.matchups.end(),
                                   [&](auto a, auto b) { return rate(a).value < rate(b).value; });
    const Estimate best = rate(group.best);
    const double z = simultaneous_bound(study.plan.confidence, group.pairs());
    for (const std::size_t matchup : group.matchups) {
        const Estimate other = rate(matchup);
        if (matchup != group.best && best.value - other.value <= z * std::hypot(best.error, other.error)) {
            group.as_good.push_back(matchup);
        }
    }
}

/// Returns all that a cell's subject is up against. Cells can be ranked only if this is the same.
std::vector<std::string> setting_of(const Study& study, std::size_t matchup, int subject) {
    const MatchupPlan& cell = study.plan.matchups[matchup];
    const MatchupFacts& facts = study.facts[matchup];
    std::vector<std::string> setting{facts.rules, facts.from, std::to_string(facts.turn.value_or(1))};
    const bool is_mirror =
        facts.players() > 1 && std::count(cell.roles.begin(), cell.roles.end(), cell.roles[subject]) == facts.players();
    for (int seat = 0; seat < facts.players(); ++seat) {
        const bool is_subject = cell.roles[seat] == cell.roles[subject] && !is_mirror;
        setting.push_back(is_subject ? "" : cell.lineup.strategies[seat]);
    }
    return setting;
}

/// The error of a ratio is at most that of its parts added up. Own turns are a share of all turns, or one more.
Estimate pace_of(const Study& study, std::size_t matchup, int subject) {
    const Estimates estimates = study.estimates(matchup);
    const double pace = estimates.points_per_turn(subject).value_or(0);
    const Tally& tally = study.progress[matchup].tally;
    if (pace == 0) return {};
    const double own_turns = static_cast<double>(tally.players[subject].turns) / static_cast<double>(tally.games.sum);
    const double error_of_turns =
        estimates.mean_turns().error / estimates.players() + 0.5 / std::sqrt(static_cast<double>(tally.sets));
    return {.value = pace, .error = (estimates.mean_points(subject).error + pace * error_of_turns) / own_turns};
}

void find_fastest(const Study& study, int subject, SweepGroup& group) {
    const auto pace = [&](std::size_t matchup) { return pace_of(study, matchup, subject); };
    const std::size_t fastest = *std::max_element(group.matchups.begin(), group.matchups.end(),
                                                  [&](auto a, auto b) { return pace(a).value < pace(b).value; });
    const Estimate highest = pace(fastest);
    const double z = simultaneous_bound(study.plan.confidence, group.pairs());
    const auto is_slower = [&](std::size_t matchup) {
        const Estimate other = pace(matchup);
        return matchup == fastest || highest.value - other.value > z * std::hypot(highest.error, other.error);
    };
    if (std::all_of(group.matchups.begin(), group.matchups.end(), is_slower)) group.fastest = fastest;
}

}  // namespace

std::vector<std::string> expand_values(const Varied& varied) {
    std::vector<std::string> values;
    auto items = split(varied.values, varied.values.find(';') == std::string::npos ? "," : ";");
    if (items.size() > 1 && items.back().empty()) items.pop_back();
    for (const std::string_view item : items) {
        if (item.empty()) {
            throw InputError("--vary {}={} has an empty value; give a list such as 10,15 or a range such as 5..30:5",
                             varied.name, printable(varied.values));
        }
        if (is_range(item)) {
            append_range(item, values);
        } else {
            values.emplace_back(item);
        }
    }
    return values;
}

std::vector<std::vector<std::string>> grid(std::span<const Varied> varied) {
    std::vector<std::vector<std::string>> axes;
    double size = 1;
    for (const Varied& one : varied) size *= static_cast<double>(axes.emplace_back(expand_values(one)).size());
    if (size > kMostMatchups) refuse_size(size);
    std::vector<std::vector<std::string>> cells(static_cast<std::size_t>(size), std::vector<std::string>(axes.size()));
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        std::size_t rest = cell;
        for (std::size_t axis = axes.size(); axis-- > 0; rest /= axes[axis].size()) {
            cells[cell][axis] = axes[axis][rest % axes[axis].size()];
        }
    }
    return cells;
}

int subject_of(const Plan& plan) {
    const auto& roles = plan.matchups.front().roles;
    const auto varied =
        std::find_if(roles.begin(), roles.end(), [](auto& role) { return !placeholders(role).empty(); });
    return varied == roles.end() ? 0 : static_cast<int>(varied - roles.begin());
}

SweepRanking rank_sweep(const Study& study) {
    const Plan& plan = study.plan;
    SweepRanking ranking{subject_of(plan), {}, {}};
    const std::vector<std::string> own_names = placeholders(plan.matchups.front().roles[ranking.subject]);
    for (const std::string& name : plan.varied) ranking.is_own.push_back(find_name(name, own_names).has_value());

    std::map<std::vector<std::string>, std::size_t> group_of;
    for (std::size_t matchup = 0; matchup < plan.matchups.size(); ++matchup) {
        std::vector<std::string> setting = plan.matchups[matchup].values;
        for (std::size_t i = 0; i < setting.size(); ++i) {
            if (ranking.is_own[i]) setting[i].clear();
        }
        for (std::string& part : setting_of(study, matchup, ranking.subject)) setting.push_back(std::move(part));
        const auto [entry, is_new] = group_of.emplace(setting, ranking.groups.size());
        if (is_new) ranking.groups.emplace_back();
        ranking.groups[entry->second].matchups.push_back(matchup);
    }
    for (SweepGroup& group : ranking.groups) {
        find_best(study, ranking.subject, group);
        if (group.matchups.size() > 1 && !study.facts[group.best].scoring.lowest_wins)
            find_fastest(study, ranking.subject, group);
    }
    return ranking;
}

}  // namespace dicelab
