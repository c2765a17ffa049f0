#include "cli/summary.h"

#include <algorithm>
#include <numeric>

#include "analysis/results.h"
#include "cli/terminal.h"
#include "sim/text.h"

namespace dicelab::cli {
namespace {

/// `rates` are by seat, in `what`: games or matches.
std::string verdict(const std::vector<std::string>& names, const std::vector<Estimate>& rates, std::string_view what,
                    double confidence) {
    std::vector<std::size_t> order(rates.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return rates[a].value > rates[b].value; });
    const Estimate& best = rates[order[0]];
    const Estimate& next = rates[order[1]];
    if (best.low <= next.high) {
        return fmt::format("{} and {} cannot be told apart at {} confidence.\n", names[order[0]], names[order[1]],
                           percent(confidence));
    }
    return fmt::format("{} is ahead of {} by {} percentage points of {} won, at {} confidence.\n", names[order[0]],
                       names[order[1]], fixed(100 * (best.value - next.value), decimals_for(100 * best.reach())), what,
                       percent(confidence));
}

}  // namespace

std::vector<std::string> display_names(const std::vector<std::string>& labels) {
    std::vector<std::string> names;
    for (const std::string& label : labels) {
        const bool repeated = std::count(labels.begin(), labels.end(), label) > 1;
        names.push_back(printable(label) + (repeated ? fmt::format(" #{}", names.size() + 1) : ""));
    }
    return names;
}

std::string describe_matchup(const Study& study, std::size_t matchup) {
    const Estimates estimates = estimates_of(study, matchup);
    const std::vector<std::string> names = display_names(study.facts[matchup].labels);
    const bool matches = study.plan.schedule.match_to > 0;
    std::vector<std::vector<std::string>> table{{"", "games won", "points a game", matches ? "matches won" : ""}};
    std::vector<Estimate> rates;
    for (int seat = 0; seat < estimates.players(); ++seat) {
        rates.push_back(matches ? estimates.match_win_rate(seat) : estimates.win_rate(seat));
        table.push_back({names[seat], percent_range(estimates.win_rate(seat)), range(estimates.mean_points(seat)),
                         matches ? percent_range(rates.back()) : ""});
    }
    const Estimate first = estimates.first_mover_win_rate();
    return columns(table) + verdict(names, rates, matches ? "matches" : "games", study.plan.confidence) +
           fmt::format(
               "The first mover wins {}, an advantage of {:+.{}f} percentage points. A game takes {:.1f} turns.\n",
               percent_range(first), 100 * (first.value - 1.0 / estimates.players()), decimals_for(100 * first.reach()),
               estimates.mean_turns().value);
}

}  // namespace dicelab::cli
