#include "analysis/csv.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/terminal.h"
#include "sim/gioul/endings.h"
#include "sim/gioul/notation.h"
#include "sim/text.h"
#include "strategies/gioul/game.h"

namespace dicelab::cli {
namespace {

int moves(const Arguments& arguments) {
    using namespace gioul;
    const Game& game = read_game(arguments);
    if (!is_form_of_gioul(game)) throw InputError("{} has no moves to list; give gioul or gul-bara", game.info().name);
    require_only_game(arguments);
    const auto roll = arguments.text("roll");
    if (!roll) throw InputError("moves needs --roll, such as --roll 6-1");
    const auto turn = read_turn(arguments);
    const Rules rules = make_rules(RuleValues(game.info().rules, arguments.list("rule"))).at_turn(turn.value_or(1));
    const auto from = arguments.text("from");
    const Position position = from ? parse_position(*from, rules) : start_position(rules);
    const Numbers numbers = Numbers::of(parse_roll(*roll), rules.ladder_applies(0));
    Resources resources;
    if (!turn && numbers.from_double()) warn_of_unknown_turn(rules, position, resources);
    tell_warnings(resources);
    OutputFile output(read_output(arguments));

    const Play play(rules, position[0], position[1], numbers, false);
    // Counted first, so that a refusal comes before any output.
    const std::size_t endings = for_each_ending(play, [](const Play& /*ending*/) {});
    const std::string other_side = "/" + to_text(position[1]);
    CsvWriter csv(output);
    for_each_ending(play, [&](const Play& ending) {
        csv.write(Row()
                      .add("position", to_text(ending.mine()) + other_side)
                      .add("unused", to_text(ending.numbers()))
                      .add("steps", to_text(ending.steps())));
    });
    output.commit();
    if (!arguments.has("quiet"))
        tell(fmt::format("{} distinct ending{}.\n", with_commas(endings), endings == 1 ? "" : "s"));
    return kDone;
}

}  // namespace

Command moves_command() {
    return {"moves",
            "GAME --roll A-B",
            fmt::format("List every distinct way in which a Gioul roll can be played.\n"
                        "A play with more than {} endings is refused.",
                        with_commas(gioul::kMostEndings)),
            combine({{{"roll", "A-B", "the dice, such as 6-1"}}, position_options(), output_options()}),
            {"moves gioul --from '24:15/24:15' --roll 5-5", "moves gul-bara --roll 6-1 --rule checkers=3"},
            moves};
}

}  // namespace dicelab::cli
