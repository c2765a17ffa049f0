#include "strategies/gioul/expert/kinds.h"

#include <algorithm>

#include "base/text.h"
#include "strategies/gioul/exact/optimal.h"
#include "strategies/gioul/expert/expert.h"
#include "strategies/gioul/expert/network_file.h"
#include "strategies/sealed_file.h"

namespace dicelab::gioul {
namespace {

std::vector<std::string> expert_setting_names() { return {"level", "depth", "goal", "beam"}; }

ExpertSettings parse_expert_settings(std::string_view text, const Entrant& entrant) {
    ExpertSettings expert;
    for (const auto& [name, value] : parse_settings(text, entrant, expert_setting_names(), "goal=points")) {
        const std::string what = fmt::format("{} in {}", name, quote(entrant.text));
        if (name == "level") expert.level = parse_level(what, value);
        if (name == "depth") expert.depth = parse_whole(what, value, 0, 1);
        if (name == "beam") expert.beam = parse_whole(what, value, 1, kWidestBeam);
        if (name == "goal") expert.goal = parse_goal(value);
    }
    return expert;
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
    const auto [path, text] = NetworkArguments(request.entrant);
    const auto settings = text ? parse_expert_settings(*text, request.entrant) : ExpertSettings{};
    return make_expert(load_network(path, *request.rules, request.values, request.resources), settings);
}

std::shared_ptr<const Strategy> make_solved(const StrategyRequestFor<Rules>& request) {
    const Entrant& entrant = request.entrant;
    const Goal goal = entrant.arguments
                          ? parse_goal(parse_settings(*entrant.arguments, entrant, {"goal"}, "goal=points").at("goal"))
                          : Goal::wins;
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
