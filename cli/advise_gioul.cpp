#include "cli/advise_gioul.h"

#include "analysis/csv.h"
#include "analysis/gioul/advice.h"
#include "analysis/gioul/passed_numbers.h"
#include "cli/options.h"
#include "cli/outputs.h"
#include "cli/progress_bar.h"
#include "sim/gioul/earliest_turn.h"
#include "sim/gioul/notation.h"
#include "sim/text.h"
#include "strategies/gioul/expert/kinds.h"
#include "strategies/gioul/expert/network_file.h"
#include "strategies/gioul/expert/sealed_file.h"

namespace dicelab::cli {
namespace {

using namespace gioul;

struct ToPlay {
    Numbers numbers;
    std::string roll;  // empty for passed numbers
};

std::vector<ToPlay> read_numbers(const Arguments& arguments, const Rules& rules) {
    arguments.exclude("roll", "passed", "passed numbers are played before the next roll");
    if (const auto passed = arguments.text("passed")) return {{parse_passed_numbers(*passed, rules), ""}};
    std::vector<ToPlay> all;
    for (const std::string& text : arguments.list("roll")) {
        const Roll roll = parse_roll(text);
        all.push_back({Numbers::of(roll, rules.ladder_applies(0)), to_text(roll)});
    }
    if (all.empty()) throw InputError("advise needs the numbers to play: --roll 3-3, or --passed '5 6 6 6 6'");
    return all;
}

AdviceSettings read_settings(const Arguments& arguments) {
    AdviceSettings settings{.goal = parse_goal(arguments.text("goal").value_or("wins")),
                            .seed = read_seed(arguments),
                            .confidence = read_confidence(arguments),
                            .subtract_luck = !arguments.has("keep-luck")};
    if (const auto games = arguments.text("games")) settings.games = parse_count("--games", *games, kMostRollouts);
    if (const auto candidates = arguments.text("candidates")) {
        settings.candidates = parse_whole("--candidates", *candidates, 1, kMostCandidates);
    }
    return settings;
}

std::string describe_steps(const Play& ending) {
    std::string text = ending.steps().size() == 0 ? "cannot move" : to_text(ending.steps());
    if (ending.numbers().empty()) return text;
    const bool passes = !ending.handed_over(ending.rules().ladder_applies(0)).empty();
    return fmt::format("{}; {} {}", text, passes ? "passes" : "loses", to_text(ending.numbers()));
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

std::string describe_advice(const Play& play, const Advice& advice, const AdviceSettings& settings) {
    const bool for_wins = settings.goal == Goal::wins;
    std::vector<std::vector<std::string>> table{
        {"", "wins", "points", "net points", for_wins ? "loss in wins" : "loss in net points", "games"}};
    std::string plays;
    for (const AdvisedPlay& advised : advice.plays) {
        const std::string rank = fmt::format("{}.", table.size());
        const std::string loss = !advised.loss ? "" : for_wins ? percent_range(*advised.loss) : range(*advised.loss);
        table.push_back({rank, percent_range(advised.win_rate), range(advised.mean_points), range(advised.net_points),
                         loss, with_commas(advised.games)});
        plays += fmt::format("  {:<4}{}\n      leaves {}\n", rank, describe_steps(advised.ending),
                             to_text(advised.ending.mine()));
    }
    return fmt::format(
        "{}X {} {}.\n\n{}\n{}\n{}\nIntervals are at {}. A play that was clearly worse got fewer games.\n",
        draw_board({play.mine(), play.theirs()}, play.rules().direction), play.passed() ? "is passed" : "is to play",
        to_text(play.numbers()), plays, columns(table), describe_ranking(advice), percent(settings.confidence));
}

/// `question` has the columns that say what was asked.
void write_advice(const Advice& advice, const AdviceSettings& settings,
                  const std::vector<std::pair<std::string, std::string>>& question, CsvWriter& csv) {
    int rank = 0;
    for (const AdvisedPlay& advised : advice.plays) {
        const Play& ending = advised.ending;
        Row row;
        row.count("rank", ++rank)
            .add("best", advised.among_best ? "true" : "false")
            .add("steps", to_text(ending.steps()))
            .add("position", to_text(Position{ending.mine(), ending.theirs()}))
            .add("unused", to_text(ending.numbers()))
            .count("games", advised.games)
            .estimate("win_rate", advised.win_rate)
            .estimate("mean_points", advised.mean_points)
            .estimate("net_points", advised.net_points)
            .estimate("loss", advised.loss)
            .real("network_win_rate", static_cast<double>(advised.first_guess.win) / Chances::kCertain)
            .add("stopped_by", advised.dropped ? "dropped" : "games");
        for (const auto& [column, text] : question) row.add(column, text);
        csv.write(row.add("goal", settings.goal == Goal::wins ? "wins" : "points")
                      .count("seed", settings.seed)
                      .add("confidence", fmt::format("{}", settings.confidence)));
    }
}

std::string summarize(const Advice& advice, const AdviceSettings& settings, double seconds) {
    std::uint64_t games = 0;
    for (const AdvisedPlay& advised : advice.plays) games += advised.games;
    std::string summary =
        fmt::format("{} games played out in {}, seed {}.", with_commas(games), duration(seconds), settings.seed);
    if (advice.variance_ratio) {
        summary +=
            fmt::format(" With the luck subtracted, each is as precise as {:.1f} games.", *advice.variance_ratio);
    }
    return summary + "\n";
}

struct Question {
    RuleValues values;
    Rules rules;
    Position position;
    std::vector<ToPlay> plays;
    AdviceSettings settings;
    std::shared_ptr<const Network> network;
};

/// Without --turn, the earliest that is possible.
int read_or_guess_turn(const Arguments& arguments, const Rules& rules, const Position& position, Resources& resources) {
    const auto given = read_turn(arguments);
    if (!turn_matters(rules)) return 1;
    const auto passed = arguments.text("passed");
    const int least = passed ? earliest_turn_after(parse_passed_numbers(*passed, rules), rules) : 1;
    if (given && *given < least) {
        throw InputError("--turn {} is too early: the roll after these passed numbers is turn {} or later", *given,
                         least);
    }
    if (given) return *given;
    const int turn = std::max(least, earliest_turn(rules, position));
    if (turn > 1) {
        resources.warn(
            fmt::format("taking this as turn {}, the earliest at which the position can arise, when doubles {}; --turn "
                        "gives another",
                        turn, rules.ladder_applies(turn - 1) ? "climb the ladder" : "are still plain"));
    }
    return turn;
}

Question read_question(const Arguments& arguments, Resources& resources) {
    const RuleValues values(read_game(arguments).info().rules, arguments.list("rule"));
    Rules rules = make_rules(values);
    const auto from = arguments.text("from");
    const Position position = from ? parse_position(*from, rules) : start_position(rules);
    rules = rules.at_turn(read_or_guess_turn(arguments, rules, position, resources));
    const auto path = arguments.text("network");
    const auto network =
        path ? parse_network(*path, resources.read(*path, kLargestSealedFile)) : built_in_network(rules.direction);
    warn_of_other_rules(*network, path ? "the network " + quote(*path) : "expert", values, resources);
    return {values, rules, position, read_numbers(arguments, rules), read_settings(arguments), network};
}

}  // namespace

Options gioul_advice_options() {
    const AdviceSettings usual;
    return {{"roll", "A-B", "Gioul: the dice to play, such as 3-3; repeatable", true},
            {"passed", "NUMBERS", "Gioul: or the numbers that the opponent passed, such as '5 6 6 6 6'"},
            {"goal", "GOAL", "Gioul: rank by wins (default) or by net points"},
            {"candidates", "N", fmt::format("Gioul: how many plays to try (default {})", usual.candidates)},
            {"games", "N", fmt::format("Gioul: games to play out from each (default {})", usual.games)},
            {"network", "FILE", "Gioul: use this network instead of the built-in one"},
            {"keep-luck", "", "Gioul: count plain results, without subtracting the luck of the dice"},
            {"seed", "S", "Gioul: a number below 2^64, or random (default 1)"},
            {"confidence", "C", "Gioul: the level of every interval (default 0.95)"}};
}

void check_gioul_advice(const Arguments& arguments, Resources& resources) { read_question(arguments, resources); }

int advise_gioul(const Arguments& arguments) {
    Resources resources = read_resources(arguments);
    const Question asked = read_question(arguments, resources);
    const Isa isa = read_isa(arguments);
    Outputs outputs(arguments, {});
    outputs.protect(resources);
    tell_warnings(resources);
    CsvWriter csv(outputs.open("output"));
    std::string summary;
    for (const ToPlay& next : asked.plays) {
        const Play play(asked.rules, asked.position[0], asked.position[1], next.numbers, next.roll.empty());
        const Stopwatch stopwatch;
        ProgressBar bar(arguments.has("quiet"));
        const Advice advice = advise(play, asked.network, asked.settings, isa,
                                     [&](double done) { bar.show(done, "playing out " + next.roll); });
        std::vector<std::pair<std::string, std::string>> question{{"game", read_game(arguments).info().name},
                                                                  {"rules", asked.values.text()},
                                                                  {"from", to_text(asked.position)}};
        if (const auto turn = read_turn(arguments)) question.emplace_back("turn", std::to_string(*turn));
        question.emplace_back("roll", next.roll);
        question.emplace_back("passed", play.passed() ? to_text(next.numbers) : "");
        write_advice(advice, asked.settings, question, csv);
        summary += (summary.empty() ? "" : "\n") + describe_advice(play, advice, asked.settings) +
                   summarize(advice, asked.settings, stopwatch.seconds());
    }
    outputs.commit();
    if (!arguments.has("quiet")) tell(summary);
    return kDone;
}

}  // namespace dicelab::cli
