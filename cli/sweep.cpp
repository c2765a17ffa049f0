#include "analysis/sweep.h"

#include "analysis/results.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/simulate.h"
#include "sim/text.h"

namespace dicelab::cli {
namespace {

/// The texts in which a name may stand.
std::vector<std::string*> fillable(Arguments& arguments) {
    std::vector<std::string*> texts;
    for (std::size_t i = 1; i < arguments.operands.size(); ++i) texts.push_back(&arguments.operands[i]);
    for (const char* option : {"rule", "from", "turn", "players"}) {
        if (!arguments.has(option)) continue;
        for (std::string& text : arguments.options[option]) texts.push_back(&text);
    }
    return texts;
}

std::vector<Varied> read_varied(Arguments arguments) {
    std::vector<std::string> texts;
    for (const std::string* text : fillable(arguments)) texts.push_back(*text);
    std::vector<Varied> varied = parse_varied(arguments.list("vary"), texts);
    if (varied.empty())
        throw InputError("a sweep needs a {{name}} and its values, as in 'threshold:{{t}}' with --vary t=5..30:5");
    for (const Varied& one : varied) {
        if (find_name(one.name, result_columns()) || (arguments.has("turn") && canonical_name(one.name) == "turn")) {
            throw InputError("{} is a result column, so it cannot be a varied name; choose another, such as {}",
                             quote(one.name), one.name.front());
        }
    }
    return varied;
}

Plan plan_sweep(const Arguments& arguments) {
    read_game(arguments);
    Plan plan = read_plan(arguments);
    const std::vector<Varied> varied = read_varied(arguments);
    for (const Varied& one : varied) plan.varied.push_back(one.name);
    Arguments blank = arguments;
    blank.options.erase("vary");
    for (auto& values : grid(varied)) {
        Arguments cell = blank;
        for (std::string* text : fillable(cell)) *text = fill(*text, plan.varied, values);
        Lineup lineup = read_lineup(cell);
        std::vector<std::string> roles(arguments.operands.begin() + 1, arguments.operands.end());
        roles.resize(lineup.strategies.size(), arguments.operands.back());
        plan.matchups.push_back({std::move(lineup), std::move(roles), std::move(values)});
    }
    return plan;
}

}  // namespace

Command sweep_command() {
    return simulating(
        {"sweep",
         "GAME STRATEGY... --vary NAME=VALUES",
         "Play a grid of matchups on the same dice, and find the best values.\n"
         "Each {NAME} in a strategy, a rule, the position, --turn or --players takes every value in turn.",
         {{"vary", "NAME=VALUES", "a list (10,15 or '0,5;0,10') or a range (5..30:5); repeatable", true}},
         {"sweep run-for-it 'threshold:{t}' threshold:15 --vary t=5..30:5",
          "sweep run-for-it 'threshold:{t}' threshold:15 --vary t=5..30:5 --players '{n}' --vary n=2..6",
          "sweep gioul spread rear --rule 'pass={p}' --vary p=all,doubles,none"}},
        plan_sweep);
}

}  // namespace dicelab::cli
