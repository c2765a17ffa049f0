#include "api/experiment/study_arguments.h"

#include "api/commands/commands.h"
#include "api/family.h"
#include "api/outputs.h"

namespace dicelab::api {
namespace {

const std::vector<std::string> kStudyCommands{"run",    "sweep",  "tournament", "solve",
                                              "advise", "report", "review",     "distill"};

/// These say how a process runs, so they stay on the command line.
const std::vector<std::string> kProcessOptions{"threads", "isa", "quiet", "checkpoint", "shard"};

std::string key_of(const std::string& option) { return option == "rule" ? "rules" : option; }

ExperimentSchema make_schema() {
    ExperimentSchema schema;
    for (const std::string& kind : kStudyCommands) {
        const Command& command = find_command(kind);
        auto& keys = schema[kind];
        keys = {{"game", KeyShape::value},
                {"plot", KeyShape::value},
                {"plot-of", KeyShape::value},
                {"plot-options", KeyShape::list}};
        if (command.operands == Command::Operands::game_and_strategies) keys["strategies"] = KeyShape::list;
        for (const Option& option : command.options) {
            if (find_name(option.name, kProcessOptions)) continue;
            keys[key_of(option.name)] = option.is_flag()   ? KeyShape::flag
                                        : option.repeats() ? KeyShape::assignments
                                                           : KeyShape::value;
        }
    }
    return schema;
}

std::vector<std::string> values_of(const ExperimentEntry& entry, const std::string& key) {
    return entry.settings.contains(key) ? entry.settings.at(key).values : std::vector<std::string>{};
}

/// A default size is meant for the games, or the matches, of a simulation; and no default for a game that refuses it.
bool default_suits(const std::string& option, const Arguments& arguments) {
    // A default `vary` has always been meant for the sweeps.
    if (option == "vary") return arguments.command().plan != nullptr;
    if (option == "html") return false;
    if (option != "games" && option != "matches") return !is_foreign_option(arguments, option);
    const bool is_sized_so = arguments.command().plan != nullptr || arguments.command().name == "report" ||
                             arguments.command().name == "distill";
    return is_sized_so && option == (arguments.has("match-to") ? "matches" : "games");
}

}  // namespace

const ExperimentSchema& experiment_schema() {
    static const ExperimentSchema schema = make_schema();
    return schema;
}

Arguments study_arguments(const ExperimentEntry& entry, Call& call, const std::filesystem::path& folder) {
    if (!entry.settings.contains("game")) throw InputError("the key game is missing; give it here or in [defaults]");
    const Command& command = find_command(entry.kind);
    Request request{
        entry.kind, values_of(entry, "game")[0], values_of(entry, "strategies"), {{"output", entry.name + ".csv"}}};
    std::vector<std::string> defaults;
    for (const Option& option : command.options) {
        const auto setting = entry.settings.find(key_of(option.name));
        if (setting == entry.settings.end()) continue;
        const std::vector<std::string>& values = setting->second.values;
        request.options.insert_or_assign(option.name, option.is_flag() ? Value(values[0] != "false") : Value(values));
        if (setting->second.is_default) defaults.push_back(option.name);
    }
    // A report takes one strategy, and those of the defaults are a table's.
    if (entry.kind == "report" && request.strategies.size() > 1 && entry.settings.at("strategies").is_default)
        request.strategies.clear();
    // So are they for distill, which takes only the opponents.
    if (entry.kind == "distill" && !request.strategies.empty() && entry.settings.at("strategies").is_default)
        request.strategies.erase(request.strategies.begin());
    Arguments arguments(command, request, call, folder, entry.name);
    for (const std::string& option : defaults) {
        if (!default_suits(option, arguments)) arguments.options.erase(option);
    }
    return arguments;
}

std::optional<Plot> study_plot(const ExperimentEntry& entry, const Arguments& arguments) {
    if (!entry.settings.contains("plot")) return std::nullopt;
    std::vector<std::string> tables;
    for (const auto& [name, texts] : arguments.options) {
        if (find_option(arguments.command().options, name)->takes == Option::Takes::table) tables.push_back(name);
    }
    const std::string asked = entry.settings.contains("plot-of") ? values_of(entry, "plot-of")[0] : "output";
    const std::string& drawn =
        tables[reading("plot-of", [&] { return require_name("plot-of, among the study's files:", asked, tables); })];
    Plot plot{arguments.path(drawn).value(), arguments.locate(values_of(entry, "plot")[0]),
              values_of(entry, "plot-options")};
    claim_output(arguments, "plot", plot.picture);
    reading("plot", [&] { Plotter(arguments.call().frontend()).check(plot); });
    // Only the result names the game and its rules.
    if (const std::string result = arguments.path("output").value(); drawn != "output" && result != kStandardOutput)
        plot.options.insert(plot.options.begin(), "--result=" + result);
    return plot;
}

std::size_t line_of(const InputError& error, const ExperimentEntry& entry) {
    std::string key = key_of(error.field());
    if (key == "strategies" && !entry.settings.contains(key)) key = "best-response";
    return entry.settings.contains(key) ? entry.settings.at(key).line : entry.line;
}

}  // namespace dicelab::api
