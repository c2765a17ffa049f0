#include "cli/solve_bear_off.h"

#include "analysis/csv.h"
#include "cli/options.h"
#include "cli/terminal.h"
#include "sim/gioul/notation.h"
#include "strategies/gioul/exact/bear_off.h"
#include "strategies/gioul/game.h"

namespace dicelab::cli {

using namespace gioul;

namespace {

struct BearOff {
    const Game& game;
    RuleValues values;
    Rules rules;
    Side side;
};

BearOff read_bear_off(const Arguments& arguments) {
    const Game& game = read_game(arguments);
    if (!is_form_of_gioul(game)) throw InputError("--bear-off is for gioul and gul-bara, not {}", game.info().name);
    require_only_game(arguments);
    for (const char* option : {"from", "first", "players", "policy", "best-response", "manifest"}) {
        arguments.exclude("bear-off", option, "one side bears off alone");
    }
    const RuleValues values(game.info().rules, arguments.list("rule"));
    const Rules rules = make_rules(values).at_turn(read_turn(arguments).value_or(1));
    return {game, values, rules, parse_side(arguments.text("bear-off").value_or(""), rules)};
}

}  // namespace

void check_bear_off(const Arguments& arguments) {
    const BearOff asked = read_bear_off(arguments);
    mean_rolls_to_bear_off(asked.rules, asked.side);
}

int solve_bear_off(const Arguments& arguments) {
    const auto [game, values, rules, side] = read_bear_off(arguments);
    OutputFile output(read_output(arguments));
    const double rolls = mean_rolls_to_bear_off(rules, side);
    Row row;
    row.add("position", to_text(side))
        .count("pips", side.pips())
        .real("mean_rolls", rolls, kExactDigits)
        .add("game", game.info().name)
        .add("rules", values.text());
    Resources resources;
    if (const auto turn = read_turn(arguments)) {
        row.count("turn", *turn);
    } else {
        warn_of_unknown_turn(rules, {side, Side::start(rules.checkers)}, resources);
    }
    tell_warnings(resources);
    CsvWriter(output).write(row);
    output.commit();
    if (!arguments.has("quiet")) {
        tell(fmt::format("Alone and with best play, {} is borne off in {} rolls on average.\n", to_text(side),
                         fixed(rolls, 4)));
    }
    return kDone;
}

}  // namespace dicelab::cli
