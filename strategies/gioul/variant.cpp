#include "strategies/gioul/variant.h"

#include "sim/gioul/earliest_turn.h"
#include "sim/gioul/notation.h"
#include "strategies/gioul/exact/optimal.h"
#include "strategies/gioul/exact/small_game.h"
#include "strategies/gioul/expert/evaluator.h"
#include "strategies/gioul/expert/kinds.h"
#include "strategies/gioul/expert/network_file.h"

namespace dicelab::gioul {

Variant Variant::of(const RuleValues& values, const Lineup& lineup) {
    const Rules rules = reading("rule", [&] { return make_rules(values); });
    if (!lineup.from) return {values, start_position(rules), {lineup.turn.value_or(1), lineup.match}};
    return reading("from", [&] {
        const Position start = parse_position(*lineup.from, rules);
        return Variant(values, start, {lineup.turn ? *lineup.turn : implied_turn(rules, start), lineup.match});
    });
}

std::unique_ptr<dicelab::State> Variant::begin_after(const dicelab::State& last, int starter) const {
    const MatchScore score = last.match();
    if (score.to == 0) return begin(starter);
    if (last.next() != State::Next::nothing) {
        throw InputError(
            "the game before this one was not played to its end, so the score of the match is unknown; review the "
            "later "
            "games apart, with their --match-score");
    }
    if (score.is_over())
        throw InputError("the match to {} is over before this game, at {}-{}", score.to, score.points[0],
                         score.points[1]);
    return std::make_unique<State>(rules_, start_, starter, Occasion{occasion_.first_turn, score});
}

/// The small games are solved for wins and for points, but not for each score of a match.
std::unique_ptr<const Evaluator> Variant::best_evaluator(const EvaluatorSettings& settings,
                                                         Resources& resources) const {
    const Goal goal = settings.goal == Goal::match && occasion_.match.to == 0 ? Goal::wins : settings.goal;
    if (!settings.network && rules_.checkers <= kMostSolvedCheckers && goal != Goal::match)
        return make_evaluator(shared_solution(rules_, values_, goal, resources));
    const auto network = reading("network", [&] { return load_network(settings.network, values_, resources); });
    return make_evaluator(network, rules_, goal, resources.isa);
}

bool Variant::needs_learning(Resources& /*resources*/) const {
    return built_in_network(rules_.direction)->rules != values_.text();
}

DefaultPlayer Variant::strongest_player(Patience /*patience*/, Resources& /*resources*/) const {
    return {rules_.checkers <= kMostSolvedCheckers ? "optimal" : "expert"};
}

}  // namespace dicelab::gioul
