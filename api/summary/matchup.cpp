#include <algorithm>
#include <numeric>

#include "analysis/csv.h"
#include "api/summary/summary.h"
#include "api/summary/wording.h"
#include "base/text.h"

namespace dicelab::api {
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

std::string describe_test(const Study& study, const std::vector<std::string>& names) {
    const SequentialTest& test = *study.plan.test;
    const Estimates estimates = study.estimates(0);
    const Verdict found = verdict_of(study, 0);
    const std::string margin =
        fmt::format("{} {}", test.margin, test.metric == Metric::points ? "points a game" : "in win rate");
    const std::string evidence = fmt::format(
        "The evidence is {:.2f}, with bounds of {:.2f} and {:.2f}. The intervals allow for stopping there.\n",
        test.evidence(estimates), test.lower_bound(), test.upper_bound());
    if (found == Verdict::undecided)
        return fmt::format("Undecided at the cap, for a margin of {}.\n{}", margin, evidence);
    std::string relation(test.name(found));
    std::replace(relation.begin(), relation.end(), '-', ' ');
    return fmt::format("The expectation {}: {} is {} than {}, for a margin of {}.\n{}",
                       found == Verdict::holds ? "holds" : "does not hold", names[0], relation, names[1], margin,
                       evidence);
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

std::string contests(const Study& study) { return study.plan.schedule.match_to > 0 ? "matches" : "games"; }

std::string describe_merit(const Estimates& estimates, int seat) {
    if (estimates.players() > 1) return "wins " + percent_range(estimates.contest_win_rate(seat));
    return fmt::format(fmt::runtime(estimates.scoring().fixed_length ? "scores {} points" : "takes {} turns"),
                       range(estimates.solitaire_result()));
}

std::string describe_first_mover(const Study& study) {
    if (std::all_of(study.facts.begin(), study.facts.end(), [](auto& facts) { return facts.players() == 1; }))
        return "";
    const auto advantage = [&](std::size_t matchup) {
        return 100 * (study.estimates(matchup).first_mover_win_rate().value - 1.0 / study.facts[matchup].players());
    };
    if (study.facts.size() == 1) {
        const Estimates estimates = study.estimates(0);
        const Estimate first = estimates.first_mover_win_rate();
        return fmt::format(
            "The first mover wins {}, an advantage of {:+.{}f} percentage points. A game takes {:.1f} turns.\n",
            percent_range(first), advantage(0), decimals_for(100 * first.reach()), estimates.mean_turns().value);
    }
    std::vector<double> all(study.facts.size());
    for (std::size_t matchup = 0; matchup < all.size(); ++matchup) all[matchup] = advantage(matchup);
    const auto [least, most] = std::minmax_element(all.begin(), all.end());
    return fmt::format(
        "The first mover's advantage over an even share runs from {:+.1f} to {:+.1f} percentage points.\n", *least,
        *most);
}

std::string describe_rivals(const Study& study) {
    const std::vector<std::string>& labels = study.facts[0].labels;
    const std::vector<std::string> names = display_names({labels[0], study.facts[1].labels[0]});
    const SequentialTest& test = study.plan.test.value();
    const bool in_points = test.metric == Metric::points;
    std::vector<std::vector<std::string>> table{{"", contests(study) + " won", in_points ? "net points a game" : ""}};
    for (const std::size_t matchup : {0, 1}) {
        const Estimates estimates = study.estimates(matchup);
        table.push_back({names[matchup], percent_range(estimates.contest_win_rate(0)),
                         in_points ? range(estimates.net_points(0)) : ""});
    }
    const Estimate lead = study.estimates(0).lead(in_points);
    const bool seems_to_differ =
        test.expectation == Expectation::better && verdict_of(study, 0) == Verdict::holds && lead.low <= 0;
    return fmt::format(
        "Against {}:\n{}On the same dice, the first leads by {}.\n{}{}",
        printable(describe_opponents(std::span(labels).subspan(1))), columns(table),
        in_points ? range(lead) + " points a game" : points_range(lead) + " of win rate", describe_test(study, names),
        seems_to_differ ? "The lead's interval can still reach 0, since it guards both sides and the test only one.\n"
                        : "");
}

std::string describe_matchup(const Study& study) {
    const Estimates estimates = study.estimates(0);
    const std::vector<std::string> names = display_names(study.facts[0].labels);
    if (names.size() == 1) return fmt::format("Alone, {} {}.\n", names[0], describe_merit(estimates, 0));
    const bool matches = study.plan.schedule.match_to > 0;
    std::vector<std::vector<std::string>> table{{"", "games won", "points a game", matches ? "matches won" : ""}};
    std::vector<Estimate> rates;
    for (int seat = 0; seat < estimates.players(); ++seat) {
        rates.push_back(estimates.contest_win_rate(seat));
        table.push_back({names[seat], percent_range(estimates.win_rate(seat)), range(estimates.mean_points(seat)),
                         matches ? percent_range(rates.back()) : ""});
    }
    const auto& test = study.plan.test;
    return columns(table) +
           (test ? describe_test(study, names) : verdict(names, rates, contests(study), study.plan.confidence)) +
           describe_first_mover(study);
}

std::string describe_exact(const ExactResult& result, const MatchupFacts& facts) {
    const std::vector<std::string> names = display_names(facts.labels);
    if (names.size() == 1)
        return fmt::format("Alone, {} scores {:.6f} points in {:.6f} turns. These values are exact.\n", names[0],
                           result.players[0].mean_points, result.mean_turns);
    const std::string first_mover = fmt::format("The first mover wins {:.4f}%, and a game takes {:.2f} turns.",
                                                100 * result.first_mover_win_rate, result.mean_turns);
    // Equal players who take turns to start win equal shares, which nobody needs to be told.
    const auto is_as_first = [&](const ExactPlayer& player) {
        return std::abs(player.win_rate - result.players[0].win_rate) < 1e-9;
    };
    const bool are_equals = std::cmp_equal(std::ranges::count(facts.labels, facts.labels[0]), facts.players());
    if (are_equals && std::ranges::all_of(result.players, is_as_first))
        return fmt::format("{} Everybody plays {}. These values are exact.\n", first_mover, printable(facts.labels[0]));
    std::vector<std::vector<std::string>> table{{"", "games won", "points a game"}};
    for (int seat = 0; seat < facts.players(); ++seat)
        table.push_back({names[seat], fixed(100 * result.players[seat].win_rate, 4) + "%",
                         fixed(result.players[seat].mean_points, 2)});
    return (are_equals ? first_mover + "\n" + columns(table) : columns(table) + first_mover + " ") +
           "These values are exact.\n";
}

}  // namespace dicelab::api
