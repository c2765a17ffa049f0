#include "strategies/gioul/game.h"

#include "sim/gioul/matchup.h"
#include "strategies/gioul/asking.h"
#include "strategies/gioul/expert/kinds.h"
#include "strategies/gioul/heuristics.h"
#include "strategies/gioul/linear.h"
#include "strategies/gioul/maximize.h"
#include "strategies/gioul/variant.h"

namespace dicelab::gioul {
namespace {

Kind<Rules, Strategy> reference(Heuristic heuristic, HelpEntry topic) {
    return {std::move(topic), [heuristic](const StrategyRequestFor<Rules>& request) {
                request.entrant.require_no_arguments();
                return make_heuristic(heuristic);
            }};
}

std::shared_ptr<const Strategy> maximize(const StrategyRequestFor<Rules>& request) {
    return std::make_shared<Maximize>(request.entrant.required_arguments("'maximize:10*points_held - stacking'"));
}

std::shared_ptr<const Strategy> linear(const StrategyRequestFor<Rules>& request) {
    const std::string& path = request.entrant.required_arguments("linear:weights.csv");
    return make_linear(read_weights(path, request.resources.files.read(path, kLargestWeightsFile)), request.resources);
}

std::shared_ptr<const Strategy> tuned(const StrategyRequestFor<Rules>& request) {
    request.entrant.require_no_arguments();
    if (*request.rules != Rules{})
        request.resources.warnings.add(
            "tuned was made for gioul with its default rules, and may be weaker under these");
    return make_linear(tuned_weights(), request.resources);
}

const std::vector<Kind<Rules, Strategy>>& kinds() {
    static const auto kinds = [] {
        std::vector<Kind<Rules, Strategy>> all{
            reference(Heuristic::random, {"random", "any legal step, each equally likely"}),
            reference(Heuristic::rear, {"rear", "moves the rearmost checker that can move"}),
            reference(Heuristic::runner, {"runner", "moves the foremost checker that can move"}),
            reference(Heuristic::spread, {"spread", "bears off if it can, or else holds as many points as it can"}),
            {{"maximize:EXPRESSION", "takes the step after which the expression is highest"}, maximize},
            {{"linear:FILE", "the same for a weighted sum, from feature,weight rows in CSV"}, linear},
            {{"tuned", "linear, with the best weights that we found"}, tuned},
            expert_kind(),
            network_kind(),
            optimal_kind(),
        };
        for (auto& kind : outside_kinds<Rules, Strategy, Asking>()) all.push_back(std::move(kind));
        return all;
    }();
    return kinds;
}

std::shared_ptr<const dicelab::Variant> set_up(const GameInfo& /*game*/, const RuleValues& values, const Lineup& lineup,
                                               int /*players*/, Resources& /*resources*/) {
    return std::make_shared<Variant>(Variant::of(values, lineup));
}

std::shared_ptr<const Matchup> seat_players(const GameInfo& game, const RuleValues& values,
                                            std::span<const Entrant> entrants, const Lineup& lineup,
                                            Resources& resources) {
    const Variant variant = Variant::of(values, lineup);
    const auto rules = std::make_shared<const Rules>(variant.rules());
    const auto strategy_of = [&](const Entrant& entrant) {
        return resources.cache.once<Strategy>(
            fmt::format("{} {} {} {}={}", game.name, values.text(), rules->first_turn(), entrant.label, entrant.text),
            [&] {
                return kinds()[entrant.kind].make({{entrant, game, values, 2, resources}, rules});
            });
    };
    return std::make_shared<Matchup>(*rules, variant.start(),
                                     std::array{strategy_of(entrants[0]), strategy_of(entrants[1])},
                                     variant.occasion().first_turn);
}

Game form_of_gioul(std::string name, std::string summary, std::vector<RuleSpec> rules) {
    std::vector<HelpEntry> topics;
    for (const auto& kind : kinds()) topics.push_back(kind.topic);
    return {{std::move(name), std::move(summary), 2, std::move(rules), features(), 2, kFamily},
            std::move(topics),
            set_up,
            seat_players};
}

}  // namespace

Game game() {
    return form_of_gioul("gioul", "a backgammon relative: doubles climb to 6-6, and unplayed numbers pass over",
                         gioul_rule_specs());
}

Game gul_bara() { return form_of_gioul("gul-bara", "the Bulgarian form of Gioul", gul_bara_rule_specs()); }

}  // namespace dicelab::gioul
