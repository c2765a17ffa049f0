#include "analysis/tournament.h"

#include "api/commands/commands.h"
#include "api/options.h"
#include "api/simulation/campaign.h"
#include "api/simulation/study_files.h"
#include "base/text.h"

namespace dicelab::api {
namespace {

Plan plan_tournament(const Arguments& arguments) {
    const GameInfo& game = arguments.game().info();
    Plan plan = read_plan(arguments);
    const std::vector<std::string>& entrants = arguments.strategies;
    const Seating seating{static_cast<int>(entrants.size()), arguments.has("players") ? read_players(arguments) : 2,
                          arguments.has("gauntlet"), plan.schedule.first == First::listed,
                          arguments.has("equilibrium")};
    arguments.exclude("equilibrium", "gauntlet", "it needs every entrant to meet every other");
    if (seating.table_size < 2) throw InputError("a tournament needs 2 or more players at a table").about("players");
    for (auto& table : reading("strategies", [&] { return seat_tables(seating); })) {
        Lineup lineup{game.name, {}, arguments.list("rule"), arguments.text("from"), read_turn(arguments)};
        for (const int entrant : table) lineup.strategies.push_back(entrants[entrant]);
        plan.matchups.push_back({.lineup = std::move(lineup), .entrants = std::move(table)});
    }
    return plan;
}

}  // namespace

Command tournament_command() {
    return simulating(
        {"tournament",
         Command::Operands::game_and_strategies,
         "GAME STRATEGY...",
         "Play all pairs of strategies, and rate them.\n"
         "With --players N, play every seating of N of them.",
         {{"gauntlet", "", "play only the first strategy against the rest"}, ratings_option(), equilibrium_option()},
         {"tournament gioul random rear runner spread --ratings ratings.csv",
          "tournament run-for-it optimal threshold:10 threshold:15 threshold:20 --players 3 --gauntlet"}},
        plan_tournament);
}

}  // namespace dicelab::api
