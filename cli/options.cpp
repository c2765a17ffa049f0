#include "cli/options.h"

#include <random>

#include "analysis/output_file.h"
#include "sim/runner.h"
#include "sim/text.h"
#include "strategies/registry.h"

namespace dicelab::cli {
namespace {

First read_first(const Arguments& arguments) {
    const auto text = arguments.text("first");
    if (!text) return arguments.has("from") ? First::listed : First::rotate;
    const auto first = static_cast<First>(require_name("--first mode", *text, kFirstNames));
    if (arguments.has("from") && first != First::listed) {
        throw InputError(
            "--first {} cannot be used with --from, where the first listed strategy is to roll; "
            "leave it out or give --first listed",
            quote(*text));
    }
    return first;
}

std::uint64_t read_entries(const Arguments& arguments, const Plan& plan) {
    const int match_to = plan.schedule.match_to;
    arguments.exclude("games", "match-to", "give the number of matches with --matches");
    if (match_to == 0 && arguments.has("matches"))
        throw InputError("--matches needs --match-to N, the points that win a match");
    const std::string option = match_to == 0 ? "games" : "matches";
    const std::uint64_t most = kMostGames / std::max(1, 2 * match_to);
    if (const auto text = arguments.text(option)) return parse_count("--" + option, *text, most);
    return plan.precision || plan.test ? most : match_to == 0 ? 1'000'000 : 100'000;
}

}  // namespace

Options position_options() {
    return {{"rule", "NAME=VALUE", "a variant of the rules; repeatable. See 'dicelab list GAME'", true},
            {"from", "POSITION", "start here, the first listed to roll: 35,60 or '24:14 19:1/24:15'"},
            {"turn", "N", "with --from: the turn of the game that is about to be played, from 1"}};
}

Options lineup_options() {
    return combine({position_options(),
                    {{"players", "N", "repeat the last strategy to fill N seats"},
                     {"first", "MODE", "who starts: rotate (default), listed or rolled"}}});
}

Options dice_options() {
    return {{"seed", "S", "a number below 2^64, or random (default 1)"},
            {"unpaired", "", "independent dice for every game"},
            {"match-to", "N", fmt::format("Gioul: play matches to N points, up to {}", kLongestMatch)}};
}

Options size_options() {
    return {{"games", "N", "games per matchup, such as 2500000, 2.5M or 1e9 (default 1M)"},
            {"matches", "M", "with --match-to: matches per matchup (default 100k)"},
            {"precision", "H", "stop once win rates are known within H either way; no cap without --games"},
            {"confidence", "C", "the level of every interval (default 0.95)"}};
}

Options bot_options() { return {{"bot-timeout", "SECONDS", "how long a bot may take over one answer (default 10)"}}; }

Options machine_options() {
    return {{"threads", "T", "default: the cores that this process may use"},
            {"isa", "NAME", "auto (default), scalar, or a vector target from 'dicelab list'"}};
}

Options output_options() {
    return {{"output", "FILE", "write the result here, whole or not at all (default: standard output)"},
            {"quiet", "", "no progress bar and no summary"}};
}

const Game& read_game(const Arguments& arguments) {
    if (arguments.operands.empty()) throw InputError("name a game: {}", join(game_names(), ", "));
    return find_game(arguments.operands.front());
}

void require_only_game(const Arguments& arguments) {
    if (arguments.operands.size() <= 1) return;
    throw InputError("this command takes only a game, not also {}. A value with spaces needs quotes",
                     quote(arguments.operands[1]));
}

std::optional<int> read_turn(const Arguments& arguments) {
    const auto text = arguments.text("turn");
    if (!text) return std::nullopt;
    if (!arguments.has("from") && !arguments.has("bear-off"))
        throw InputError("--turn says how far the game is at a position; give that with --from");
    return parse_whole("--turn", *text, 1, kMostTurns);
}

Lineup read_lineup(const Arguments& arguments) {
    const GameInfo& game = read_game(arguments).info();
    Lineup lineup{game.name,
                  {arguments.operands.begin() + 1, arguments.operands.end()},
                  arguments.list("rule"),
                  arguments.text("from"),
                  read_turn(arguments)};
    if (const auto text = arguments.text("players"); text && !lineup.strategies.empty()) {
        const auto players =
            static_cast<std::size_t>(parse_whole("--players for " + game.name, *text, 2, game.most_players));
        if (players < lineup.strategies.size()) {
            throw InputError("--players {} is fewer than the {} strategies listed", players, lineup.strategies.size());
        }
        lineup.strategies.resize(players, std::string(lineup.strategies.back()));
    }
    return lineup;
}

Schedule read_schedule(const Arguments& arguments) {
    const First first = read_first(arguments);
    const auto match_to = arguments.text("match-to");
    return {read_seed(arguments), first, first == First::rotate && !arguments.has("unpaired"),
            match_to ? parse_whole("--match-to", *match_to, 1, kLongestMatch) : 0};
}

Plan read_plan(const Arguments& arguments, const std::optional<SequentialTest>& test) {
    constexpr double kFinestPrecision = 5e-8;
    Plan plan;
    plan.schedule = read_schedule(arguments);
    plan.test = test;
    if (const auto text = arguments.text("precision"))
        plan.precision = parse_real("--precision, such as 0.001,", *text, kFinestPrecision, 1);
    plan.entries = read_entries(arguments, plan);
    plan.confidence = read_confidence(arguments);
    return plan;
}

Resources read_resources(const Arguments& arguments) {
    constexpr double kLongestTimeout = 1e7;
    Resources resources;
    resources.folder = arguments.folder;
    if (const auto text = arguments.text("bot-timeout"))
        resources.bot_timeout = parse_real("--bot-timeout", *text, 0, kLongestTimeout);
    return resources;
}

bool has_random_seed(const Arguments& arguments) {
    return canonical_name(arguments.text("seed").value_or("")) == "random";
}

std::uint64_t read_seed(const Arguments& arguments) {
    const std::string text = arguments.text("seed").value_or("1");
    if (has_random_seed(arguments)) {
        std::random_device entropy;
        return std::uniform_int_distribution<std::uint64_t>()(entropy);
    }
    if (const auto seed = to_whole(text)) return *seed;
    throw InputError("--seed must be a whole number from 0 to {}, or random, not {}", UINT64_MAX, quote(text));
}

double read_confidence(const Arguments& arguments) {
    return parse_real("--confidence, such as 0.95,", arguments.text("confidence").value_or("0.95"), kLeastConfidence,
                      1);
}

Metric read_metric(const Arguments& arguments) {
    return static_cast<Metric>(require_name("--metric", arguments.text("metric").value_or("win-rate"), kMetricNames));
}

int read_threads(const Arguments& arguments) {
    const auto text = arguments.text("threads");
    return text ? parse_whole("--threads", *text, 1, kMostThreads) : available_threads();
}

Isa read_isa(const Arguments& arguments) { return Isa::parse(arguments.text("isa").value_or("auto")); }

std::string read_output(const Arguments& arguments) {
    return arguments.text("output").value_or(std::string(kStandardOutput));
}

}  // namespace dicelab::cli
