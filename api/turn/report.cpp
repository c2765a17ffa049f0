#include "api/report/report.h"
#include "analysis/turn/measure.h"
#include "api/turn/family.h"
#include "strategies/turn/definition.h"
#include "strategies/turn/exact/best_play.h"

namespace dicelab::api {
namespace {

/// Returns whether the game is solved within about half a minute. That rests on the size of the work and not on a
/// clock, so it is the same on every machine.
bool is_quick_to_solve(const turn::Rules& rules, const turn::Standing& start, Resources& resources) {
    constexpr double kQuickWork = 2.5e11;
    try {
        const auto circuit = turn::shared_circuit(rules, resources);
        return turn::scope_of_solution(rules, *circuit, start, turn::widest_folding(rules)).work <= kQuickWork;
    } catch (const InputError&) {
        return false;
    }
}

DefaultPlayer strongest_in_turn_game(const Game& game, const Lineup& lineup, Resources& resources) {
    const auto rules = turn::rules_of(
        game.info(), reading("rule", [&] { return RuleValues(game.info().rules, lineup.rules); }), resources);
    const turn::Standing start = turn::start_of(*rules, lineup, static_cast<int>(lineup.strategies.size()));
    if (is_quick_to_solve(*rules, start, resources)) return {"optimal"};
    return {"optimal:goal=points", start.players > 1 && rules->graph->has_choices()};
}

constexpr Reporter kTurnReporter{
    400'000, strongest_in_turn_game,
    [](const Game& game, const Lineup& lineup, Resources& resources) { return game.prepare(lineup, resources); },
    [](const Matchup& matchup, const Trial& trial) {
        return turn::measure_game(static_cast<const turn::Matchup&>(matchup), trial);
    }};

}  // namespace

Ability turn_report() {
    return {{}, [](const Arguments& arguments) { return prepare_report(arguments, kTurnReporter); }};
}

}  // namespace dicelab::api
