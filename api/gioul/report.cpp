#include "api/report/report.h"
#include "analysis/gioul/measure.h"
#include "api/gioul/family.h"
#include "strategies/gioul/exact/small_game.h"

namespace dicelab::api {
namespace {

std::string strongest_in_gioul(const Game& game, std::span<const Lineup> lineups, Resources& /*resources*/) {
    const auto is_small = [&](const Lineup& lineup) {
        return reading("rule", [&] { return RuleValues(game.info().rules, lineup.rules); })["checkers"] <=
               gioul::kMostSolvedCheckers;
    };
    return std::all_of(lineups.begin(), lineups.end(), is_small) ? "optimal" : "expert";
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
