#include "strategies/gioul/variant.h"

#include "sim/gioul/earliest_turn.h"
#include "sim/gioul/notation.h"
#include "strategies/gioul/exact/optimal.h"
#include "strategies/gioul/exact/small_game.h"
#include "strategies/gioul/expert/evaluator.h"
#include "strategies/gioul/expert/kinds.h"

namespace dicelab::gioul {

Variant Variant::of(const RuleValues& values, const Lineup& lineup) {
    const Rules rules = reading("rule", [&] { return make_rules(values); });
    if (!lineup.from) return {values, start_position(rules), lineup.turn.value_or(1)};
    return reading("from", [&] {
        const Position start = parse_position(*lineup.from, rules);
        return Variant(values, start, lineup.turn ? *lineup.turn : implied_turn(rules, start));
    });
}

std::unique_ptr<const Evaluator> Variant::best_evaluator(const EvaluatorSettings& settings,
                                                         Resources& resources) const {
    if (!settings.network && rules_.checkers <= kMostSolvedCheckers)
        return make_evaluator(shared_solution(rules_, values_, settings.goal, resources));
    const auto network = reading("network", [&] { return load_network(settings.network, rules_, values_, resources); });
    return make_evaluator(network, settings.goal, settings.isa);
}

DefaultPlayer Variant::strongest_player(Patience /*patience*/, Resources& /*resources*/) const {
    return {rules_.checkers <= kMostSolvedCheckers ? "optimal" : "expert"};
}

}  // namespace dicelab::gioul
