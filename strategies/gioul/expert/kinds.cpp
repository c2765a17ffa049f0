#include "strategies/gioul/expert/kinds.h"

#include <algorithm>

#include "base/text.h"
#include "strategies/gioul/exact/optimal.h"
#include "strategies/gioul/expert/adaptation.h"
#include "strategies/gioul/expert/expert.h"
#include "strategies/gioul/expert/network_file.h"
#include "strategies/sealed_file.h"

namespace dicelab::gioul {
namespace {

ExpertSettings parse_expert_settings(std::string_view text, const std::string& typed, bool learns) {
    std::vector<std::string> names{"level", "depth", "goal", "beam"};
    if (learns) names.emplace_back("effort");
    ExpertSettings expert;
    for (const auto& [name, value] : parse_settings(text, typed, names, "goal=points")) {
        const std::string what = fmt::format("{} in {}", name, quote(typed));
        if (name == "level") expert.level = parse_level(what, value);
        if (name == "depth") expert.depth = parse_whole(what, value, 0, 1);
        if (name == "beam") expert.beam = parse_whole(what, value, 1, kWidestBeam);
        if (name == "goal") expert.goal = static_cast<Goal>(require_name("goal", value, kGoalNames));
        if (name == "effort") expert.effort = parse_effort(what, value);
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

std::shared_ptr<const Strategy> make_learned(const std::optional<std::string>& path,
                                             const std::optional<std::string>& text,
                                             const StrategyRequestFor<Rules>& request) {
    const auto [network, settings] =
        read_learned_player(path, text, request.entrant.text, request.values, request.resources);
    return make_expert(network, *request.rules, settings);
}

std::shared_ptr<const Strategy> make_built_in(const StrategyRequestFor<Rules>& request) {
    return make_learned(std::nullopt, request.entrant.arguments, request);
}

std::shared_ptr<const Strategy> make_from_file(const StrategyRequestFor<Rules>& request) {
    const auto [path, text] = NetworkArguments(request.entrant);
    return make_learned(path, text, request);
}

std::shared_ptr<const Strategy> make_solved(const StrategyRequestFor<Rules>& request) {
    const Entrant& entrant = request.entrant;
    const std::string text = entrant.arguments
                                 ? parse_settings(*entrant.arguments, entrant.text, {"goal"}, "goal=points").at("goal")
                                 : "wins";
    const auto goal = static_cast<Goal>(require_name("goal", text, std::span(kGoalNames).first(2)));
    return make_optimal(shared_solution(*request.rules, request.values, goal, request.resources));
}

}  // namespace

Kind<Rules, Strategy> expert_kind() {
    return {{"expert[:SETTINGS]",
             "the learned player. Settings: level=1 to 5, depth=1, goal=match, wins or points, beam=N, effort=N"},
            make_built_in};
}

Kind<Rules, Strategy> network_kind() {
    return {{"network:FILE[,SETTINGS]", "the same with a network from 'dicelab train'"}, make_from_file};
}

Kind<Rules, Strategy> optimal_kind() {
    return {{"optimal[:goal=points]", "exact best play, with --rule checkers=1 or 2"}, make_solved};
}

std::shared_ptr<const Network> load_network(const std::optional<std::string>& path, const RuleValues& values,
                                            Resources& resources) {
    if (!path) return expert_network(values, 1, resources);
    auto network = resources.cache.once<Network>(
        *path, [&] { return parse_network(*path, resources.files.read(*path, kLargestSealedFile)); });
    warn_of_other_rules(*network, "the network " + quote(*path), values, resources);
    return network;
}

LearnedPlayer read_learned_player(const std::optional<std::string>& path, const std::optional<std::string>& text,
                                  const std::string& typed, const RuleValues& values, Resources& resources) {
    const ExpertSettings settings = text ? parse_expert_settings(*text, typed, !path) : ExpertSettings{};
    return {path ? load_network(path, values, resources) : expert_network(values, settings.effort, resources),
            settings};
}

}  // namespace dicelab::gioul
