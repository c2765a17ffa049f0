#include "cli/solve_gioul.h"

#include "analysis/csv.h"
#include "analysis/gioul/exact_matchup.h"
#include "cli/options.h"
#include "cli/terminal.h"
#include "sim/gioul/matchup.h"
#include "sim/gioul/notation.h"
#include "strategies/gioul/exact/bear_off.h"
#include "strategies/gioul/game.h"
#include "strategies/registry.h"

namespace dicelab::cli {

using namespace gioul;

ExactResult solve_gioul(const Prepared& prepared, const Lineup& lineup, First first) {
    const auto& matchup = dynamic_cast<const gioul::Matchup&>(*prepared.matchup);
    const Game& game = find_game(lineup.game);
    Seats seats = matchup.seats();
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
        const bool random = game.parse_strategy(lineup.strategies[seat]).kind == game.parse_strategy("random").kind;
        if (random) seats[seat] = nullptr;
    }
    auto by_starter = gioul::solve_matchup(matchup.rules(), matchup.start(), seats);
    const double second_starts = starters(first, 2) == 2 ? 0.5 : 0;
    const Prospects mean = by_starter[0] * (1 - second_starts) + by_starter[1] * second_starts;
    const auto player = [](const Prospects& own) {
        return ExactPlayer{
            .win_rate = own.win, .mean_points = own.win + own.double_win, .double_win_rate = own.double_win};
    };
    return {{player(mean), player(-mean)},
            by_starter[0].win * (1 - second_starts) + by_starter[1].loss * second_starts,
            mean.turns};
}

int solve_bear_off(const Arguments& arguments) {
    const Game& game = read_game(arguments);
    if (!is_form_of_gioul(game)) throw InputError("--bear-off is for gioul and gul-bara, not {}", game.info().name);
    require_only_game(arguments);
    for (const char* option : {"from", "first", "players", "policy", "best-response", "manifest"}) {
        arguments.exclude("bear-off", option, "one side bears off alone");
    }
    const RuleValues values(game.info().rules, arguments.list("rule"));
    const Rules rules = make_rules(values);
    const Side side = parse_side(arguments.text("bear-off").value_or(""), rules);
    OutputFile output(read_output(arguments));
    const double rolls = mean_rolls_to_bear_off(rules, side);
    CsvWriter(output).write(Row()
                                .add("position", to_text(side))
                                .count("pips", side.pips())
                                .real("mean_rolls", rolls, kExactDigits)
                                .add("game", game.info().name)
                                .add("rules", values.text()));
    output.commit();
    if (!arguments.has("quiet")) {
        tell(fmt::format("Alone and with best play, {} is borne off in {} rolls on average.\n", to_text(side),
                         fixed(rolls, 4)));
    }
    return kDone;
}

}  // namespace dicelab::cli
