#include "cli/commands.h"
#include "cli/terminal.h"
#include "sim/text.h"
#include "strategies/registry.h"

namespace dicelab::cli {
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
    return fmt::format(
        "{}: {}\nPlayers: 2{}\nStrategies:\n{}Rules, with their defaults:\n{}Names in expressions:\n{}\n", info.name,
        info.summary, info.most_players > 2 ? fmt::format(" to {}", info.most_players) : "", describe(game.kinds()),
        columns(rules), describe(info.terms));
}

int list(const Arguments& arguments) {
    std::string text;
    for (const std::string& name : arguments.operands.empty() ? game_names() : arguments.operands) {
        text += describe(find_game(name));
    }
    std::vector<std::string> targets;
    for (const Isa isa : Isa::available()) targets.push_back(isa.name());
    return print(text +
                 fmt::format("Vector targets for --isa on this CPU, the fastest first: {}\n", join(targets, ", ")));
}

}  // namespace

Command list_command() {
    return {"list",
            "[GAME]",
            "Show the games with their strategies, rules and features, and this CPU's vector targets.",
            {},
            {"list", "list gioul"},
            list};
}

}  // namespace dicelab::cli
