#include "api/gioul/advice_question.h"

#include "analysis/gioul/passed_numbers.h"
#include "api/options.h"
#include "sim/gioul/earliest_turn.h"
#include "sim/gioul/notation.h"
#include "sim/gioul/written_play.h"
#include "strategies/gioul/expert/kinds.h"
#include "strategies/gioul/expert/network_file.h"
#include "strategies/gioul/expert/sealed_file.h"

namespace dicelab::api {
namespace {

using namespace gioul;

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

std::uint64_t read_rollouts(const Arguments& arguments) {
    if (arguments.has("precision") && !arguments.has("games")) return kMostRollouts;
    if (to_whole(arguments.text("games").value_or("")) != 0U) return arguments.count("games", kMostRollouts);
    if (arguments.has("precision"))
        throw InputError("--precision needs games, and --games 0 plays none").about("precision");
    return 0;
}

AdviceSettings read_advice_settings(const Arguments& arguments) {
    return {.goal = arguments.read("goal", parse_goal),
            .candidates = arguments.whole("candidates", 1, kMostCandidates),
            .games = read_rollouts(arguments),
            .seed = read_seed(arguments),
            .confidence = read_confidence(arguments),
            .subtract_luck = !arguments.has("keep-luck"),
            .precision = arguments.has("precision") ? std::optional(arguments.real("precision", 0, 1)) : std::nullopt};
}

Option for_gioul(Option option) {
    option.help = "Gioul: " + option.help;
    return option;
}

}  // namespace

Options advice_question_options() {
    const AdviceSettings usual;
    Options options{
        repeatable("roll", "A-B", "the dice to play, such as 3-3, or 1-5-5-2 in a game file; repeatable in Gioul"),
        {"passed", "NUMBERS", "or the numbers that the opponent passed, such as '5 6 6 6 6'"},
        {"goal", "GOAL", "rank by wins or by net points", "wins"},
        {"candidates", "N", "how many plays to try", std::to_string(usual.candidates)},
        repeatable("play", "STEPS", "judge this play too, such as '24/18/13'; repeatable"),
        {"games", "N", "games to play out from each; 0 for the network's opinion at once", std::to_string(usual.games)},
        {"precision", "H", "stop once the win rates are known within H either way"},

        {"keep-luck", "", "count plain results, without subtracting the luck of the dice"},
        seed_option(),
        confidence_option()};
    std::transform(options.begin() + 1, options.end(), options.begin() + 1, for_gioul);
    options.push_back(network_option());
    return options;
}

Option network_option() { return for_gioul({"network", "FILE", "judge by this network instead of the built-in one"}); }

std::shared_ptr<const Network> read_network(const Arguments& arguments) {
    Resources& resources = arguments.resources();
    const RuleValues values = read_rules(arguments);
    const auto path = arguments.text("network");
    auto network = reading("network", [&] {
        return path ? parse_network(*path, resources.files.read(*path, kLargestSealedFile))
                    : built_in_network(make_rules(values).direction);
    });
    warn_of_other_rules(*network, path ? "the network " + quote(*path) : "expert", values, resources);
    return network;
}

Position read_board(const Arguments& arguments, const Rules& rules) {
    if (!arguments.has("from")) return start_position(rules);
    return arguments.read("from", [&](auto& text) { return parse_position(text, rules); });
}

Rules rules_at_turn(const Arguments& arguments, const Rules& rules, const Position& position) {
    const auto given = read_turn(arguments);
    int least = 1;
    if (arguments.has("passed") && turn_matters(rules))
        least = earliest_turn_after(
            arguments.read("passed", [&](auto& text) { return parse_passed_numbers(text, rules); }), rules);
    if (given && *given < least) {
        throw InputError("--turn {} is too early: the roll after these passed numbers is turn {} or later", *given,
                         least)
            .about("turn");
    }
    return rules.at_turn(given ? *given : implied_turn(rules, position, least));
}

std::vector<Play> read_given_plays(const Arguments& arguments, const Play& play) {
    if (arguments.has("play") && arguments.list("roll").size() > 1)
        throw InputError("--play needs a single --roll").about("play");
    if (arguments.list("play").size() > kMostCandidates)
        throw InputError("--play can be given {} times at most", kMostCandidates).about("play");
    std::vector<Play> given;
    for (const std::string& text : arguments.list("play")) {
        try {
            given.push_back(whole_play_as_written(play, text));
        } catch (const InputError& error) {
            throw InputError("--play {} is not legal: {}", quote(text), error.what()).about("play");
        }
    }
    return given;
}

AdviceQuestion read_advice_question(const Arguments& arguments) {
    const RuleValues values = read_rules(arguments);
    Rules rules = reading("rule", [&] { return make_rules(values); });
    const Position position = read_board(arguments, rules);
    rules = rules_at_turn(arguments, rules, position);
    const auto network = read_network(arguments);
    auto plays = reading(arguments.has("passed") ? "passed" : "roll", [&] { return read_numbers(arguments, rules); });
    return {values, rules, position, std::move(plays), read_advice_settings(arguments), network};
}

}  // namespace dicelab::api
