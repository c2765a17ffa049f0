#include "strategies/gioul/game.h"

#include "sim/gioul/earliest_turn.h"
#include "sim/gioul/matchup.h"
#include "sim/gioul/notation.h"
#include "strategies/gioul/asking.h"
#include "strategies/gioul/expert/kinds.h"
#include "strategies/gioul/heuristics.h"
#include "strategies/gioul/linear.h"
#include "strategies/gioul/maximize.h"

namespace dicelab::gioul {
namespace {

constexpr const char* kGioul = "gioul";
constexpr const char* kGulBara = "gul-bara";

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

struct Definition {
    using Rules = gioul::Rules;
    using Strategy = gioul::Strategy;

    static constexpr std::string_view kFamily = gioul::kFamily;

    static Rules make_rules(const RuleValues& values) { return gioul::make_rules(values); }

    static int turn_of(const Rules& rules, const Lineup& lineup) {
        if (lineup.turn || !lineup.from) return lineup.turn.value_or(1);
        return implied_turn(rules, parse_position(*lineup.from, rules));
    }

    static std::vector<Kind<Rules, Strategy>> kinds() {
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
    }

    static std::shared_ptr<const Matchup> seat(const std::shared_ptr<const Rules>& rules,
                                               const std::optional<std::string>& from,
                                               const std::vector<std::shared_ptr<const Strategy>>& strategies) {
        return std::make_shared<Matchup>(*rules, from ? parse_position(*from, *rules) : start_position(*rules),
                                         std::array{strategies[0], strategies[1]});
    }
};

}  // namespace

Game game() {
    return Game::define<Definition>({kGioul,
                                     "a backgammon relative: doubles climb to 6-6, and unplayed numbers pass over", 2,
                                     gioul_rule_specs(), features()});
}

Game gul_bara() {
    return Game::define<Definition>({kGulBara, "the Bulgarian form of Gioul", 2, gul_bara_rule_specs(), features()});
}

bool is_form_of_gioul(const Game& game) { return game.info().family == kFamily; }

}  // namespace dicelab::gioul
