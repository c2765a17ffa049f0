#include "tests/fuzz/parsers.h"

#include "analysis/details.h"
#include "analysis/experiment_file.h"
#include "analysis/results.h"
#include "analysis/stored_runs/record.h"
#include "analysis/sweep.h"
#include "base/process.h"
#include "base/text.h"
#include "base/text_file.h"
#include "sim/gioul/notation.h"
#include "strategies/gioul/linear.h"
#include "strategies/registry.h"
#include "strategies/turn/definition.h"
#include "strategies/turn/table_file.h"

namespace dicelab {
namespace {

using Reader = void (*)(const std::string&);

void weights(const std::string& bytes) {
    Resources resources;
    gioul::make_linear(gioul::read_weights("f", bytes), resources);
}

void table(const std::string& bytes) {
    static const auto rules = [] {
        const GameInfo& game = find_game("run-for-it").info();
        Resources resources;
        return turn::rules_of(game, RuleValues(game.rules, std::vector<std::string>{"target=20"}), resources);
    }();
    turn::read_table("f", bytes, rules, 3);
}

void experiment(const std::string& bytes) {
    const std::map<std::string, KeyShape> keys{{"game", KeyShape::value},
                                               {"games", KeyShape::value},
                                               {"strategies", KeyShape::list},
                                               {"vary", KeyShape::assignments},
                                               {"unpaired", KeyShape::flag}};
    parse_experiment(bytes, "f", {{"run", keys}, {"sweep", keys}});
}

/// The input is a record without its checksum, which is added so that changes reach the code behind that check.
void record(const std::string& bytes) {
    const std::string covered(trim(bytes));
    const std::string text =
        covered.starts_with('{') ? fmt::format("{{\"checksum\":\"{}\",{}", digest(covered), covered.substr(1)) : bytes;
    for (const Study& study : decode_record(text, "f").studies) {
        encode_record(RecordKind::part, study);
        if (std::any_of(study.progress.begin(), study.progress.end(),
                        [](auto& progress) { return progress.tally.sets == 0; }))
            continue;
        OutputFile nowhere("/dev/null");
        write_results(study, nowhere);
        if (study.keep.looks) write_convergence(study, nowhere);
        if (study.keep.distribution) write_distribution(study, nowhere);
    }
}

void play_from(const std::string& game, const std::string& bytes) {
    Resources resources;
    prepare({game, {"random", "random"}, {}, bytes}, resources).matchup->replay({}, 0, std::nullopt, {});
}

void play_dice(const std::string& game, const std::string& bytes) {
    Resources resources;
    prepare({game, {"random", "random"}}, resources).matchup->replay({}, 0, bytes, {});
}

/// Only kinds that open no file and start no program are made.
void strategy(const std::string& name, const std::string& rule, const std::string& bytes) {
    const Game& game = find_game(name);
    const Entrant entrant = game.parse_strategy(bytes);
    const std::string kind = game.kinds()[entrant.kind].name;
    if (kind.starts_with("bot")) split_command(entrant.arguments.value_or(""));
    if (kind.starts_with("bot") || kind.find("FILE") != std::string::npos || kind.starts_with("optimal")) return;
    if (kind.starts_with("expert") && !game.info().source.empty()) return;
    Resources resources;
    game.prepare({name, {bytes, "random"}, {rule}}, resources)
        .matchup->replay({}, 0, name == "gioul" ? "6-1" : "1-2-2-3-4-6", {});
}

void game_file(const std::string& bytes) {
    Resources resources;
    const Game game = turn::game_of_file("fuzz.lua", decode_text(bytes, "fuzz.lua"));
    const Lineup lineup{"fuzz.lua", {"random"}, {"rounds=2"}};
    game.prepare(lineup, resources).matchup->replay({}, 0, std::nullopt, {});
}

void varied(const std::string& bytes) { grid(parse_varied(std::array{bytes}, std::array{std::string("{t}")})); }

}  // namespace

bool feed_parser(const std::string& parser, const std::string& bytes) {
    using Bytes = const std::string&;
    static const std::map<std::string, std::vector<Reader>> readers{
        {"csv", {weights, table}},
        {"toml", {experiment}},
        {"json", {record}},
        {"lua", {game_file}},
        {"position",
         {[](Bytes b) { play_from("gioul", b); }, [](Bytes b) { play_from("run-for-it", b); },
          [](Bytes b) { play_dice("gioul", b); }, [](Bytes b) { play_dice("run-for-it", b); },
          [](Bytes b) { play_dice("pig", b); }}},
        {"strategy",
         {[](Bytes b) { strategy("run-for-it", "target=20", b); }, [](Bytes b) { strategy("gioul", "checkers=3", b); },
          varied, [](Bytes b) { parse_count("n", b, kMostGames); },
          [](Bytes b) { RuleValues(gioul::gioul_rule_specs(), std::array{b}).text(); }}}};
    bool accepted = false;
    for (const Reader read : readers.at(parser)) {
        try {
            read(bytes);
            accepted = true;
        } catch (const InputError&) {
            continue;
        }
    }
    return accepted;
}

}  // namespace dicelab
