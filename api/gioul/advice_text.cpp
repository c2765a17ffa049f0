#include "api/gioul/advice_text.h"

#include <fmt/format.h>
#include "api/summary/wording.h"
#include "base/text.h"
#include "sim/gioul/notation.h"

namespace dicelab::api {
namespace {

std::string describe_steps(const gioul::Play& ending, bool is_double) {
    std::string text = ending.steps().size() == 0 ? "cannot move" : to_short_text(ending.steps(), is_double);
    if (ending.numbers().empty()) return text;
    const bool passes = !ending.handed_over(ending.rules().ladder_applies(0)).empty();
    return fmt::format("{}; {} {}", text, passes ? "passes" : "loses", to_text(ending.numbers()));
}

/// Without games there are no intervals.
std::string describe_opinion(const Advice& advice, bool for_match) {
    std::vector<std::vector<std::string>> table{{"", "wins", "net points"}};
    if (for_match) table[0].emplace_back("wins the match");
    for (const AdvisedPlay& advised : advice.plays) {
        table.push_back({fmt::format("{}.", table.size()), fmt::format("{:.1f}%", 100 * advised.win_rate.value),
                         fmt::format("{:.2f}", advised.net_points.value)});
        if (for_match) table.back().push_back(fmt::format("{:.1f}%", 100 * advised.worth.value));
    }
    return columns(table) + (advice.is_exact ? "\nThese values are exact if both play optimally from here.\n"
                                             : "\nThis is the network's opinion, with no game played out.\n");
}

std::string describe_ranking(const Advice& advice) {
    const auto tied = std::count_if(advice.plays.begin(), advice.plays.end(),
                                    [](const AdvisedPlay& advised) { return advised.among_best; });
    if (tied > 1) return fmt::format("The first {} plays are tied: these games cannot tell them apart.", tied);
    if (advice.plays.size() == 1) return "No other play was tried.";
    const bool by_points = std::any_of(advice.plays.begin() + 1, advice.plays.end(),
                                       [](const AdvisedPlay& advised) { return advised.loss->low <= 0; });
    return by_points ? "The first play is the best: where wins cannot be told apart, it has more points."
                     : "The first play is the best.";
}

}  // namespace

std::string describe_advice(const gioul::State& state, const Advice& advice, const AdviceSettings& settings) {
    const gioul::Play& play = state.play();
    const bool for_points = settings.goal == Goal::points;
    const bool for_match = settings.goal == Goal::match;
    std::vector<std::vector<std::string>> table{{"", "wins", for_match ? "wins the match" : "points", "net points",
                                                 for_points  ? "loss in net points"
                                                 : for_match ? "loss in matches"
                                                             : "loss in wins",
                                                 "games"}};
    std::string plays;
    for (const AdvisedPlay& advised : advice.plays) {
        const gioul::Play ending = state.play_after(advised.play);
        const std::string rank = fmt::format("{}.", table.size());
        const std::string loss = !advised.loss ? "" : for_points ? range(*advised.loss) : percent_range(*advised.loss);
        table.push_back({rank, percent_range(advised.win_rate),
                         for_match ? percent_range(advised.worth) : range(advised.mean_points),
                         range(advised.net_points), loss, with_commas(advised.games)});
        plays += fmt::format(
            "  {:<4}{}\n      leaves {}\n", rank,
            describe_steps(ending, state.numbers_of_play().from_double()) + (advised.is_given ? " (given)" : ""),
            to_text(ending.mine()));
    }
    const std::string values =
        advice.is_exact || settings.games == 0
            ? describe_opinion(advice, for_match)
            : fmt::format("{}\n{}\nIntervals are at {}. A play that was clearly worse got fewer games.\n",
                          columns(table),
                          state.play_after(advice.plays[0].play).mine().finished() ? "The first play wins at once."
                                                                                   : describe_ranking(advice),
                          percent(settings.confidence));
    const MatchScore match = state.match();
    return fmt::format("{}X {} {}{}.\n\n{}\n{}", state.picture(0), play.passed() ? "is passed" : "is to play",
                       to_text(play.numbers()), match.to > 0 ? ", at " + describe_match(match) : "", plays, values);
}

}  // namespace dicelab::api
