#include "api/options.h"
#include "api/family.h"
#include "sim/turn/layout.h"

#include <random>

namespace dicelab::api {
namespace {

const auto kMatchTo = whole_option(
    {"match-to", "N", fmt::format("Gioul: play matches to N points, up to {}", kLongestMatch)}, 1, kLongestMatch);
const auto kMatchOfGame = whole_option(
    {"match-to", "N", fmt::format("Gioul: the game belongs to a match to N points, up to {}", kLongestMatch)}, 1,
    kLongestMatch);
const auto kPrecision = real_option(
    {"precision", "H", "stop once win rates are known within H either way; no cap without --games"}, 5e-8, 1, "0.001");

std::uint64_t parse_seed(const std::string& flag, const std::string& text) {
    if (canonical_name(text) == "random") {
        std::random_device entropy;
        return std::uniform_int_distribution<std::uint64_t>()(entropy);
    }
    if (const auto seed = to_whole(text)) return *seed;
    throw InputError("{} must be a whole number from 0 to {}, or random, not {}", flag, UINT64_MAX, quote(text));
}

std::uint64_t read_entries(const Arguments& arguments, const Plan& plan) {
    const int match_to = plan.schedule.match_to;
    arguments.exclude("games", "match-to", "give the number of matches with --matches");
    if (match_to == 0 && arguments.has("matches"))
        throw InputError("--matches needs --match-to N, the points that win a match").about("matches");
    const std::string option = match_to == 0 ? "games" : "matches";
    const std::uint64_t most = kMostGames / std::max(1, 2 * match_to);
    const bool has_no_cap = (plan.precision || plan.test) && !arguments.has(option);
    return has_no_cap ? most
                      : arguments.read(option, [&](auto& text) { return parse_count("--" + option, text, most); });
}

}  // namespace

const Typed<std::uint64_t> kSeed{{"seed", "S", "a number below 2^64, or random", "1"}, parse_seed};

Options position_options() {
    return {kRule,
            {"from", "POSITION", "start here, the first listed to roll: 35,60 or '24:14 19:1/24:15'"},
            kTurn,
            kMostPositionsOption};
}

Options lineup_options() {
    return combine({position_options(),
                    {{"players", "N", "repeat the last strategy to fill N seats"},
                     {"first", "MODE", "who starts: rotate (default), listed or rolled"}}});
}

Options dice_options() { return {kSeed, {"unpaired", "", "independent dice for every game"}, kMatchTo}; }

Options match_options() {
    return {kMatchOfGame,
            {"match-score", "A-B", "with --match-to: the first player's points and the other's (default 0-0)"}};
}

MatchScore read_match(const Arguments& arguments) {
    if (!arguments.has("match-to")) {
        if (!arguments.has("match-score")) return {};
        throw InputError("--match-score needs --match-to N, the points that win the match").about("match-score");
    }
    MatchScore match{arguments[kMatchOfGame]};
    if (!arguments.has("match-score")) return match;
    return arguments.read("match-score", [&](const std::string& text) {
        const std::string plain = replaced(text, "\u2013", "-");
        const auto points = words(plain, "-:, ");
        if (points.size() != 2 || trim(plain).starts_with('-'))
            throw InputError("--match-score is two numbers of points, such as 3-1, not {}", quote(text));
        const std::string what = fmt::format("each --match-score in a match to {}", match.to);
        for (const int seat : {0, 1})
            match.points[seat] = parse_whole(what, std::string(points[seat]), 0, match.to - 1);
        return match;
    });
}

Options size_options() {
    return {{"games", "N", "games per matchup, such as 2500000, 2.5M or 1e9", "1M"},
            {"matches", "M", "with --match-to: matches per matchup", "100k"},
            kPrecision,
            kConfidence};
}

Options machine_options() {
    return {kThreads, {"isa", "NAME", "auto (default), scalar, or a vector target from 'dicelab list'"}};
}

Options output_options() {
    return {table_option("output", "write the result here, whole or not at all (default: standard output)"), kQuiet};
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
    return arguments[kTurn];
}

bool is_list_of_values(const std::string& text) {
    return text.find('{') == std::string::npos &&
           (text.find("..") != std::string::npos || text.find(',') != std::string::npos);
}

int read_players(const Arguments& arguments) {
    const GameInfo& game = arguments.game().info();
    return arguments.read("players", [&](auto& text) {
        if (is_list_of_values(text)) {
            const std::string& command = arguments.command().name;
            throw InputError(
                "--players takes one number here, and {} only in 'dicelab report'. For several sizes of table, give "
                "--players '{{n}}' --vary n={} to 'dicelab {}'",
                quote(text), printable(text), command == "solve" ? command : "sweep");
        }
        return parse_whole("--players for " + game.name, text, game.least_players, game.most_players);
    });
}

int read_players_of_position(const Arguments& arguments, int otherwise) {
    const GameInfo& game = arguments.game().info();
    if (arguments.has("players")) return read_players(arguments);
    if (game.least_players == game.most_players) return game.most_players;
    const auto from = arguments.text("from");
    return from ? turn::players_in_position(*from) : std::clamp(otherwise, game.least_players, game.most_players);
}

std::shared_ptr<const Variant> read_variant(const Arguments& arguments, int players) {
    const Lineup lineup{arguments.game().info().name, {},
                        arguments.list("rule"),       arguments.text("from"),
                        read_turn(arguments),         read_match(arguments)};
    return arguments.game().set_up(lineup, players, arguments.resources());
}

std::unique_ptr<const Evaluator> read_evaluator(const Arguments& arguments, const Variant& variant, Goal goal,
                                                Patience patience) {
    return reading("game", [&] {
        return variant.best_evaluator({goal, arguments.text("network"), patience}, arguments.resources());
    });
}

std::string usual_opponent(const Arguments& arguments, Patience patience) {
    if (const std::string& named = family_of(arguments).facts.usual_opponent; !named.empty()) return named;
    const auto variant = read_variant(arguments, arguments.has("players") ? read_players(arguments) : 2);
    return reading("game", [&] { return variant->strongest_player(patience, arguments.resources()).strategy; });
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
    return {arguments[kSeed], first, first == First::rotate && !arguments.has("unpaired"),
            arguments.given(kMatchTo).value_or(0)};
}

Plan read_plan(const Arguments& arguments, const std::optional<SequentialTest>& test) {
    Plan plan;
    plan.schedule = read_schedule(arguments);
    plan.test = test;
    plan.precision = arguments.given(kPrecision);
    plan.entries = read_entries(arguments, plan);
    plan.confidence = arguments[kConfidence];
    return plan;
}

bool has_random_seed(const Arguments& arguments) {
    return canonical_name(arguments.text("seed").value_or("")) == "random";
}

}  // namespace dicelab::api
