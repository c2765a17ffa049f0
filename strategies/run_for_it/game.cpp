#include "strategies/run_for_it/game.h"

#include "sim/run_for_it/matchup.h"
#include "strategies/turn/definition.h"

namespace dicelab::run_for_it {
namespace {

std::shared_ptr<const turn::Matchup> with_own_dice(turn::Matchup table, Resources& resources) {
    Matchup::Seats seats;
    for (const auto& player : table.all_players()) {
        // A player is made once for its rules and its start, and a seat keeps it alive, so its address tells it.
        seats.push_back(resources.cache.once<Seat>(fmt::format("{}", fmt::ptr(player.get())), [&] {
            return std::make_shared<Seat>(table.shared_rules(), player, table.start());
        }));
    }
    return std::make_shared<Matchup>(std::move(table), std::move(seats));
}

}  // namespace

Game game() {
    return turn::built_in_race(
        "run-for-it", "six dice build a run from 1 upwards; stop and bank it, or roll on",
        {{"target", "100", "points needed to win", {}, 1, 100'000},
         {"retry",
          "always",
          "how often an opening roll with no 1 but three of a kind is repeated",
          {"always", "once", "never"}}},
        {{"dice", "6", "how many dice open a turn", {}, 1, 20},
         {"sides", "6", "of each die; a run is full at the smaller of dice and sides", {}, 1, 20},
         {"points-a-die", "5", "what each die of the run is worth", {}, 1, 10'000},
         {"bonus", "0", "added to a full run", {}, 0, 100'000}},
        with_own_dice);
}

}  // namespace dicelab::run_for_it
