#include "api/commands/commands.h"
#include "api/outputs.h"
#include "api/summary/wording.h"
#include "sim/text.h"
#include "strategies/registry.h"

namespace dicelab::api {
namespace {

std::string describe(std::span<const HelpEntry> topics) {
    std::vector<std::vector<std::string>> rows;
    for (const HelpEntry& topic : topics) rows.push_back({topic.name, topic.meaning});
    return columns(rows);
}

std::string describe(const Game& game) {
    const GameInfo& info = game.info();
    std::vector<std::vector<std::string>> rules;
    for (const RuleSpec& rule : info.rules) {
        rules.push_back({rule.name + "=" + rule.standard, rule.meaning});
        rules.push_back({"", "values: " + rule.accepted()});
    }
    return fmt::format("{}: {}\nPlayers: {}\nStrategies:\n{}Rules, with their defaults:\n{}Names in expressions:\n{}\n",
                       info.name, info.summary, info.players_text(), describe(game.kinds()), columns(rules),
                       describe(info.terms));
}

Task prepare_list(const Arguments& arguments) {
    std::string text;
    for (const std::string& name : arguments.inputs.empty() ? game_names() : arguments.inputs) {
        text += describe(find_game(name));
    }
    std::vector<std::string> targets;
    for (const Isa isa : Isa::available()) targets.push_back(isa.name());
    text += fmt::format("Vector targets for --isa on this CPU, the fastest first: {}\n", join(targets, ", "));
    return [text, outputs = std::make_shared<Outputs>(arguments)] {
        outputs->write_text(text);
        outputs->commit();
    };
}

}  // namespace

Command list_command() {
    return {"list",      Command::Operands::inputs,
            "[GAME]",    "Show the games with their strategies, rules and features, and this CPU's vector targets.",
            {},          {"list", "list gioul"},
            prepare_list};
}

}  // namespace dicelab::api
