#include "api/report/report.h"
#include "analysis/gioul/measure.h"
#include "api/gioul/family.h"
#include "strategies/gioul/exact/small_game.h"

namespace dicelab::api {
namespace {

DefaultPlayer strongest_in_gioul(const Game& game, const Lineup& lineup, Resources& /*resources*/) {
    const RuleValues values = reading("rule", [&] { return RuleValues(game.info().rules, lineup.rules); });
    return {values["checkers"] <= gioul::kMostSolvedCheckers ? "optimal" : "expert"};
}

constexpr Reporter kGioulReporter{
    20'000, strongest_in_gioul,
    [](const Game& game, const Lineup& lineup, Resources& resources) { return game.prepare(lineup, resources); },
    [](const dicelab::Matchup& matchup, const Trial& trial) {
        return gioul::measure_game(static_cast<const gioul::Matchup&>(matchup), trial);
    }};

}  // namespace

Ability gioul_report() {
    return {{}, [](const Arguments& arguments) { return prepare_report(arguments, kGioulReporter); }};
}

}  // namespace dicelab::api
