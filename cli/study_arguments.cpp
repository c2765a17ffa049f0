#include "cli/study_arguments.h"

#include "cli/commands.h"
#include "cli/simulation.h"
#include "sim/text.h"

namespace dicelab::cli {
namespace {

/// These say how a process runs, so they stay on the command line.
const std::vector<std::string> kProcessOptions{"threads", "isa", "quiet", "checkpoint", "shard"};

ExperimentSchema make_schema() {
    ExperimentSchema schema;
    for (const auto& [kind, command] : study_commands()) {
        auto& keys = schema[kind];
        keys = {{"game", KeyShape::value},
                {"plot", KeyShape::value},
                {"plot-of", KeyShape::value},
                {"plot-options", KeyShape::list}};
        if (command.operands.find("STRATEGY") != std::string::npos) keys["strategies"] = KeyShape::list;
        for (const Option& option : command.options) {
            if (find_name(option.name, kProcessOptions)) continue;
            keys[option.name == "rule" ? "rules" : option.name] = option.value.empty() ? KeyShape::flag
                                                                  : option.repeatable  ? KeyShape::assignments
                                                                                       : KeyShape::value;
        }
    }
    return schema;
}

/// A default size is meant for the games, or the matches, of a simulation.
bool suits(const std::string& key, const ExperimentEntry& entry) {
    if (key != "games" && key != "matches") return true;
    return study_commands().at(entry.kind).plan != nullptr &&
           key == (entry.settings.contains("match-to") ? "matches" : "games");
}

}  // namespace

const std::map<std::string, Command>& study_commands() {
    static const std::map<std::string, Command> commands{{"run", run_command()},
                                                         {"sweep", sweep_command()},
                                                         {"tournament", tournament_command()},
                                                         {"solve", solve_command()},
                                                         {"advise", advise_command()}};
    return commands;
}

const ExperimentSchema& experiment_schema() {
    static const ExperimentSchema schema = make_schema();
    return schema;
}

bool is_output_key(const std::string& key) {
    return key == "output" || key == "plot" || key == "policy" || find_name(key, kStudyFiles);
}

Arguments study_arguments(const ExperimentEntry& entry, const Arguments& process, const std::filesystem::path& folder) {
    Arguments arguments{{}, {{"output", {folder / (entry.name + ".csv")}}}, process.driver, folder};
    for (const auto& [key, setting] : entry.settings) {
        const bool is_off =
            experiment_schema().at(entry.kind).at(key) == KeyShape::flag && setting.values[0] == "false";
        if (is_off || (setting.is_default && !suits(key, entry))) continue;
        auto& values = arguments.options[key == "rules" ? "rule" : key] = setting.values;
        if (is_output_key(key) && values[0] != kStandardOutput) values[0] = folder / values[0];
    }
    if (!arguments.has("game")) throw InputError("the key game is missing; give it here or in [defaults]");
    arguments.operands = arguments.list("game");
    for (const std::string& strategy : arguments.list("strategies")) arguments.operands.push_back(strategy);
    for (const char* option : {"threads", "isa", "quiet"}) {
        if (process.has(option)) arguments.options[option] = process.list(option);
    }
    return arguments;
}

std::size_t line_of(std::string_view message, const ExperimentEntry& entry) {
    const auto mentions = [&](std::string_view text) { return message.find(text) != std::string_view::npos; };
    for (const auto& [key, setting] : entry.settings) {
        if (message.starts_with("--" + key + " ") || message.starts_with("--" + key + ",")) return setting.line;
    }
    for (const auto& [key, setting] : entry.settings) {
        if (key == "rules" && mentions("rule") && !mentions("strategy")) return setting.line;
        for (const std::string& value : setting.values) {
            if (mentions(quote(value))) return setting.line;
        }
    }
    return entry.line;
}

}  // namespace dicelab::cli
