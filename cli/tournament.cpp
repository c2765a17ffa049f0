#include "analysis/tournament.h"

#include "cli/commands.h"
#include "cli/options.h"
#include "cli/report.h"
#include "cli/simulate.h"
#include "sim/text.h"

namespace dicelab::cli {
namespace {

Plan plan_tournament(const Arguments& arguments) {
    const GameInfo& game = read_game(arguments).info();
    Plan plan = read_plan(arguments);
    const std::span entrants = std::span(arguments.operands).subspan(1);
    const Seating seating{
        static_cast<int>(entrants.size()),
        parse_whole("--players for " + game.name, arguments.text("players").value_or("2"), 2, game.most_players),
        arguments.has("gauntlet"), plan.schedule.first == First::listed};
    for (auto& table : seat_tables(seating)) {
        Lineup lineup{game.name, {}, arguments.list("rule"), arguments.text("from"), read_turn(arguments)};
        for (const int entrant : table) lineup.strategies.push_back(entrants[entrant]);
        plan.matchups.push_back({.lineup = std::move(lineup), .entrants = std::move(table)});
    }
    return plan;
}

}  // namespace

Command tournament_command() {
    return simulating({"tournament",
                       "GAME STRATEGY...",
                       "Play all pairs of strategies, and rate them.\n"
                       "With --players N, play every seating of N of them.",
                       {{"gauntlet", "", "play only the first strategy against the rest"}, ratings_option()},
                       {"tournament gioul random rear runner spread --ratings ratings.csv",
                        "tournament run-for-it optimal threshold:10 threshold:15 threshold:20 --players 3 --gauntlet"}},
                      plan_tournament);
}

}  // namespace dicelab::cli
