#include "api/commands/commands.h"
#include "api/family.h"
#include "api/options.h"
#include "api/outputs.h"
#include "api/summary/wording.h"
#include "base/text.h"
#include "strategies/registry.h"

namespace dicelab::api {
namespace {

std::string describe(std::span<const HelpEntry> topics) {
    std::vector<std::vector<std::string>> rows;
    for (const HelpEntry& topic : topics) rows.push_back({topic.name, topic.meaning});
    return columns(rows);
}

std::string describe(const Game& game, const std::string& details) {
    const GameInfo& info = game.info();
    std::vector<std::vector<std::string>> rules;
    for (const RuleSpec& rule : info.rules) {
        rules.push_back({rule.name + "=" + rule.default_value, rule.meaning});
        rules.push_back({"", "values: " + rule.accepted()});
    }
    return fmt::format(
        "{}: {}\nPlayers: {}\n{}Strategies:\n{}Rules, with their defaults:\n{}Names in expressions:\n{}\n",
        printable(info.name), info.summary, info.players_text(), details, describe(game.kinds()), columns(rules),
        describe(info.terms));
}

Arguments about_game(Arguments arguments, const std::string& name) {
    arguments.game_name = name;
    return arguments;
}

std::string source_of_game(const Arguments& arguments) {
    if (arguments.inputs.size() != 1)
        throw InputError("--source prints one game; name it, as in list farkle --source").about("source");
    const Arguments one = about_game(arguments, arguments.inputs[0]);
    const GameInfo& game = one.game().info();
    if (game.source.empty()) throw InputError("{} is written in C++, and has no game file", game.name).about("source");
    return game.source;
}

std::string describe_games(const Arguments& arguments) {
    std::string text;
    if (arguments.inputs.empty() && arguments.has("rule"))
        throw InputError("--rule needs a game, as in list farkle --rule dice=5").about("rule");
    for (const std::string& name : arguments.inputs.empty() ? game_names() : arguments.inputs) {
        const Arguments one = about_game(arguments, name);
        read_rules(one);
        // Working out a turn can take seconds, so it is done only for a game that was named.
        text += describe(one.game(), arguments.inputs.empty() ? "" : family_of(one).describe_game(one));
    }
    std::vector<std::string> targets;
    for (const Isa isa : Isa::available()) targets.push_back(isa.name());
    return text + fmt::format("Vector targets for --isa on this CPU, the fastest first: {}\n", join(targets, ", "));
}

Task prepare_list(const Arguments& arguments) {
    const std::string text = arguments.has("source") ? source_of_game(arguments) : describe_games(arguments);
    arguments.pass_on_warnings();
    return [text, outputs = std::make_shared<Outputs>(arguments)] {
        outputs->write_text(text);
        outputs->commit();
    };
}

}  // namespace

Command list_command() {
    return {"list",
            Command::Operands::inputs,
            "[GAME]",
            "Show the games with their strategies, rules and features, and this CPU's vector targets.",
            {{"source", "", "print the game's file, as the start of a house rule"}, kRule},
            {"list", "list gioul", "list farkle --source"},
            prepare_list};
}

}  // namespace dicelab::api
