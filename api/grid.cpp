#include "api/grid.h"

#include "analysis/sweep.h"
#include "api/options.h"
#include "base/supervision.h"
#include "base/text.h"

namespace dicelab::api {
namespace {

/// Returns the texts in which a varied name may stand.
std::vector<std::string*> fillable(Arguments& arguments) {
    std::vector<std::string*> texts;
    for (std::string& strategy : arguments.strategies) texts.push_back(&strategy);
    for (const char* option : {"rule", "from", "turn", "players"}) {
        if (!arguments.has(option)) continue;
        for (std::string& text : arguments.options[option]) texts.push_back(&text);
    }
    return texts;
}

std::vector<Varied> read_varied(Arguments arguments, std::span<const std::string> columns) {
    std::vector<std::string> texts;
    for (const std::string* text : fillable(arguments)) texts.push_back(*text);
    std::vector<Varied> varied = parse_varied(arguments.list("vary"), texts);
    if (varied.empty())
        throw InputError("a sweep needs a {{name}} and its values, as in 'threshold:{{t}}' with --vary t=5..30:5");
    for (const Varied& one : varied) {
        if (find_name(one.name, columns) || (arguments.has("turn") && canonical_name(one.name) == "turn")) {
            throw InputError("{} is a result column, so it cannot be a varied name; choose another, such as {}",
                             quote(one.name), one.name.front());
        }
    }
    return varied;
}

}  // namespace

std::string describe_values(const Plan& plan, std::size_t matchup) {
    std::vector<std::string> values;
    for (std::size_t i = 0; i < plan.varied.size(); ++i)
        values.push_back(plan.varied[i] + "=" + printable(plan.matchups[matchup].values[i]));
    return join(values, " ");
}

Option vary_option() {
    return repeatable("vary", "NAME=VALUES", "a list (10,15 or '0,5;0,10') or a range (5..30:5); repeatable");
}

void add_grid(const Arguments& arguments, std::span<const std::string> columns, Plan& plan) {
    const std::vector<Varied> varied = reading("vary", [&] { return read_varied(arguments, columns); });
    for (const Varied& one : varied) plan.varied.push_back(one.name);
    Arguments blank = arguments;
    blank.options.erase("vary");
    auto cells = reading("vary", [&] { return grid(varied); });
    Phase phase("planning", cells.size());
    for (auto& values : cells) {
        phase.at(plan.matchups.size());
        Arguments cell = blank;
        for (std::string* text : fillable(cell)) *text = fill(*text, plan.varied, values);
        Lineup lineup = read_lineup(cell);
        std::vector<std::string> roles = arguments.strategies;
        if (!roles.empty()) roles.resize(lineup.strategies.size(), arguments.strategies.back());
        plan.matchups.push_back({std::move(lineup), std::move(roles), std::move(values)});
    }
}

}  // namespace dicelab::api
