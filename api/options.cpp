#include "api/options.h"

#include <random>

namespace dicelab::api {
namespace {

std::uint64_t read_entries(const Arguments& arguments, const Plan& plan) {
    const int match_to = plan.schedule.match_to;
    arguments.exclude("games", "match-to", "give the number of matches with --matches");
    if (match_to == 0 && arguments.has("matches"))
        throw InputError("--matches needs --match-to N, the points that win a match").about("matches");
    const std::string option = match_to == 0 ? "games" : "matches";
    const std::uint64_t most = kMostGames / std::max(1, 2 * match_to);
    const bool has_no_cap = (plan.precision || plan.test) && !arguments.has(option);
    return has_no_cap ? most : arguments.count(option, most);
}

}  // namespace

Option rule_option() {
    return repeatable("rule", "NAME=VALUE", "a variant of the rules; repeatable. See 'dicelab list GAME'");
}

Option seed_option() { return {"seed", "S", "a number below 2^64, or random", "1"}; }

Option confidence_option() { return {"confidence", "C", "the level of every interval", "0.95"}; }

Option metric_option() { return {"metric", "NAME", "win-rate or points", "win-rate"}; }

Option quiet_option() { return {"quiet", "", "no progress bar and no summary"}; }

Option manifest_option() {
    return {"manifest", "FILE", "write a JSON record of what made the result", "", Option::Takes::file};
}

Options position_options() {
    return {rule_option(),
            {"from", "POSITION", "start here, the first listed to roll: 35,60 or '24:14 19:1/24:15'"},
            {"turn", "N", "with --from: the turn of the game that is about to be played, from 1"}};
}

Options lineup_options() {
    return combine({position_options(),
                    {{"players", "N", "repeat the last strategy to fill N seats"},
                     {"first", "MODE", "who starts: rotate (default), listed or rolled"}}});
}

Options dice_options() {
    return {seed_option(),
            {"unpaired", "", "independent dice for every game"},
            {"match-to", "N", fmt::format("Gioul: play matches to N points, up to {}", kLongestMatch)}};
}

Options size_options() {
    return {{"games", "N", "games per matchup, such as 2500000, 2.5M or 1e9", "1M"},
            {"matches", "M", "with --match-to: matches per matchup", "100k"},
            {"precision", "H", "stop once win rates are known within H either way; no cap without --games"},
            confidence_option()};
}

Options bot_options() {
    return {{"bot-timeout", "SECONDS", "how long a bot may take over one answer",
             fmt::format("{}", BotSettings().timeout)}};
}

Options machine_options() {
    return {{"threads", "T", "default: the cores that this process may use"},
            {"isa", "NAME", "auto (default), scalar, or a vector target from 'dicelab list'"}};
}

Options output_options() {
    return {table_option("output", "write the result here, whole or not at all (default: standard output)"),
            quiet_option()};
}

const Options& options_of_every_call() {
    static const Options options = combine({output_options(), machine_options()});
    return options;
}

RuleValues read_rules(const Arguments& arguments) {
    const GameInfo& game = arguments.game().info();
    return reading("rule", [&] { return RuleValues(game.rules, arguments.list("rule")); });
}

std::optional<int> read_turn(const Arguments& arguments) {
    if (!arguments.has("turn")) return std::nullopt;
    if (!arguments.has("from"))
        throw InputError("--turn says how far the game is at a position; give that with --from").about("turn");
    return arguments.whole("turn", 1, kMostTurns);
}

int read_players(const Arguments& arguments) {
    const GameInfo& game = arguments.game().info();
    return arguments.read("players", [&](auto& text) {
        return parse_whole("--players for " + game.name, text, game.least_players, game.most_players);
    });
}

Lineup read_lineup(const Arguments& arguments) {
    Lineup lineup{arguments.game().info().name, arguments.strategies, arguments.list("rule"), arguments.text("from"),
                  read_turn(arguments)};
    if (!arguments.has("players") || lineup.strategies.empty()) return lineup;
    const int players = read_players(arguments);
    if (std::cmp_less(players, lineup.strategies.size())) {
        throw InputError("--players {} is fewer than the {} strategies listed", players, lineup.strategies.size())
            .about("players");
    }
    lineup.strategies.resize(players, arguments.strategies.back());
    return lineup;
}

First read_first(const Arguments& arguments) {
    if (!arguments.has("first")) return arguments.has("from") ? First::listed : First::rotate;
    return arguments.read("first", [&](auto& text) {
        const auto first = static_cast<First>(require_name("--first mode", text, kFirstNames));
        if (!arguments.has("from") || first == First::listed) return first;
        throw InputError(
            "--first {} cannot be used with --from, where the first listed strategy is to roll; "
            "leave it out or give --first listed",
            quote(text));
    });
}

Schedule read_schedule(const Arguments& arguments) {
    const First first = read_first(arguments);
    return {read_seed(arguments), first, first == First::rotate && !arguments.has("unpaired"),
            arguments.has("match-to") ? arguments.whole("match-to", 1, kLongestMatch) : 0};
}

Plan read_plan(const Arguments& arguments, const std::optional<SequentialTest>& test) {
    constexpr double kFinestPrecision = 5e-8;
    Plan plan;
    plan.schedule = read_schedule(arguments);
    plan.test = test;
    if (arguments.has("precision")) {
        plan.precision = arguments.read("precision", [&](auto& text) {
            return parse_real("--precision, such as 0.001,", text, kFinestPrecision, 1);
        });
    }
    plan.entries = read_entries(arguments, plan);
    plan.confidence = read_confidence(arguments);
    return plan;
}

bool has_random_seed(const Arguments& arguments) {
    return canonical_name(arguments.text("seed").value_or("")) == "random";
}

std::uint64_t read_seed(const Arguments& arguments) {
    if (has_random_seed(arguments)) {
        std::random_device entropy;
        return std::uniform_int_distribution<std::uint64_t>()(entropy);
    }
    return arguments.read("seed", [](auto& text) {
        if (const auto seed = to_whole(text)) return *seed;
        throw InputError("--seed must be a whole number from 0 to {}, or random, not {}", UINT64_MAX, quote(text));
    });
}

double read_confidence(const Arguments& arguments) {
    return arguments.read(
        "confidence", [](auto& text) { return parse_real("--confidence, such as 0.95,", text, kLeastConfidence, 1); });
}

}  // namespace dicelab::api
