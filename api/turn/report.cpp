#include "api/report/report.h"
#include "analysis/turn/measure.h"
#include "api/turn/family.h"
#include "strategies/turn/definition.h"
#include "strategies/turn/exact/best_play.h"

namespace dicelab::api {
namespace {

/// It rests on the size of the work and not on a clock, so the choice is the same on every machine.
std::string strongest_in_turn_game(const Game& game, std::span<const Lineup> lineups, Resources& resources) {
    constexpr double kQuickWork = 1.2e10;
    constexpr const char* kWithoutSolution = "optimal:goal=points";
    double work = 0;
    for (const Lineup& lineup : lineups) {
        const auto rules = turn::rules_of(
            game.info(), reading("rule", [&] { return RuleValues(game.info().rules, lineup.rules); }), resources);
        const turn::Standing start = turn::start_of(*rules, lineup, static_cast<int>(lineup.strategies.size()));
        try {
            work += turn::scope_of_solution(*rules, *turn::shared_circuit(*rules, resources), start,
                                            turn::widest_folding(*rules))
                        .work;
        } catch (const InputError&) {
            return kWithoutSolution;
        }
    }
    return work <= kQuickWork ? "optimal" : kWithoutSolution;
}

constexpr Reporter kTurnReporter{400'000, strongest_in_turn_game,
                                 [](const Game& game, const Lineup& lineup, Resources& resources) {
                                     return turn::on_its_graph(game).prepare(lineup, resources);
                                 },
                                 [](const Matchup& matchup, const Trial& trial) {
                                     return turn::measure_game(static_cast<const turn::Matchup&>(matchup), trial);
                                 }};

}  // namespace

Ability turn_report() {
    return {{}, [](const Arguments& arguments) { return prepare_report(arguments, kTurnReporter); }};
}

}  // namespace dicelab::api
