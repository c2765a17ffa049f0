#include "strategies/gioul/expert/kinds.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "strategies/gioul/exact/optimal.h"
#include "strategies/gioul/expert/expert.h"
#include "strategies/gioul/expert/network_file.h"
#include "strategies/gioul/expert/sealed_file.h"

namespace dicelab::gioul {
namespace {

using Settings = std::map<std::string, std::string>;

std::vector<std::string> expert_setting_names() { return {"level", "depth", "goal", "beam"}; }

/// Reads `NAME=VALUE,NAME=VALUE`.
Settings parse_settings(std::string_view text, const Entrant& entrant, const std::vector<std::string>& names) {
    Settings settings;
    for (const std::string_view piece : split(text, ",")) {
        const std::size_t equals = piece.find('=');
        if (equals == std::string_view::npos) {
            throw InputError("{} in {} is not a setting. Write NAME=VALUE, such as goal=points; the names are: {}",
                             quote(piece), quote(entrant.text), join(names, ", "));
        }
        const std::string& name = names[require_name("setting", trim(piece.substr(0, equals)), names)];
        if (!settings.emplace(name, trim(piece.substr(equals + 1))).second) {
            throw InputError("{} sets {} twice; give it once", quote(entrant.text), name);
        }
    }
    return settings;
}

void set_level(const std::string& what, const std::string& text, ExpertSettings& expert) {
    const std::optional<double> level = to_real(text);
    if (!level || *level < 1 || *level > kLevels)
        throw InputError("{} must be a number from 1 to {}, not {}", what, kLevels, quote(text));
    expert.level = static_cast<int>(*level);
    expert.beyond_level = *level - expert.level;
}

ExpertSettings parse_expert_settings(std::string_view text, const Entrant& entrant) {
    ExpertSettings expert;
    for (const auto& [name, value] : parse_settings(text, entrant, expert_setting_names())) {
        const std::string what = fmt::format("{} in {}", name, quote(entrant.text));
        if (name == "level") set_level(what, value, expert);
        if (name == "depth") expert.depth = parse_whole(what, value, 0, 1);
        if (name == "beam") expert.beam = parse_whole(what, value, 1, kWidestBeam);
        if (name == "goal") expert.goal = parse_goal(value);
    }
    return expert;
}

/// Returns the place of the comma after which `FILE,SETTINGS` has its settings. A file's name may hold commas too.
std::size_t find_settings(std::string_view text) {
    const std::size_t equals = text.find('=', text.find(',', text.rfind('/') + 1));
    return equals == std::string_view::npos ? equals : text.rfind(',', equals);
}

/// Names the rules in which `values` differ from those that the network was trained for, if any do.
void warn_of_other_rules(const Network& network, std::string_view name, const RuleValues& values,
                         Resources& resources) {
    const std::string played = values.text();
    const std::vector<std::string_view> in_force = words(played);
    std::vector<std::string> others;
    for (const std::string_view rule : words(network.rules)) {
        if (std::find(in_force.begin(), in_force.end(), rule) == in_force.end()) others.push_back(printable(rule));
    }
    if (others.empty()) return;
    resources.warnings.add(
        fmt::format("{} was trained for other rules ({}), so it may play these less well; 'dicelab train' "
                    "makes a network for any variant",
                    name, join(others, " ")));
}

std::shared_ptr<const Strategy> make_built_in(const StrategyRequestFor<Rules>& request) {
    const Entrant& entrant = request.entrant;
    const auto settings = entrant.arguments ? parse_expert_settings(*entrant.arguments, entrant) : ExpertSettings{};
    return make_expert(load_network(std::nullopt, *request.rules, request.values, request.resources), settings);
}

std::shared_ptr<const Strategy> make_from_file(const StrategyRequestFor<Rules>& request) {
    const std::string& text = request.entrant.required_arguments("network:mine.net");
    const std::size_t comma = find_settings(text);
    const std::string path = text.substr(0, comma);
    const auto settings =
        comma == std::string::npos ? ExpertSettings{} : parse_expert_settings(text.substr(comma + 1), request.entrant);
    return make_expert(load_network(path, *request.rules, request.values, request.resources), settings);
}

std::shared_ptr<const Strategy> make_solved(const StrategyRequestFor<Rules>& request) {
    const Entrant& entrant = request.entrant;
    const Goal goal =
        entrant.arguments ? parse_goal(parse_settings(*entrant.arguments, entrant, {"goal"}).at("goal")) : Goal::wins;
    return make_optimal(shared_solution(*request.rules, request.values, goal, request.resources));
}

}  // namespace

Kind<Rules, Strategy> expert_kind() {
    return {{"expert[:SETTINGS]", "the learned player. Settings: level=1 to 5, depth=1, goal=points, beam=N"},
            make_built_in};
}

Kind<Rules, Strategy> network_kind() {
    return {{"network:FILE[,SETTINGS]", "the same with a network from 'dicelab train'"}, make_from_file};
}

Kind<Rules, Strategy> optimal_kind() {
    return {{"optimal[:goal=points]", "exact best play, with --rule checkers=1 or 2"}, make_solved};
}

Goal parse_goal(std::string_view text) {
    const std::vector<std::string> names{"wins", "points"};
    return static_cast<Goal>(require_name("goal", text, names));
}

std::shared_ptr<const Network> load_network(const std::optional<std::string>& path, const Rules& rules,
                                            const RuleValues& values, Resources& resources) {
    const auto read = [&] { return parse_network(*path, resources.files.read(*path, kLargestSealedFile)); };
    auto network = path ? resources.cache.once<Network>(*path, read) : built_in_network(rules.direction);
    warn_of_other_rules(*network, path ? "the network " + quote(*path) : "expert", values, resources);
    return network;
}

}  // namespace dicelab::gioul
