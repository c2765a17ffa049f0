#include "api/gioul/position.h"

#include "analysis/gioul/passed_numbers.h"
#include "api/options.h"
#include "sim/gioul/earliest_turn.h"
#include "sim/gioul/notation.h"

namespace dicelab::api {

gioul::Position read_board(const Arguments& arguments, const gioul::Rules& rules) {
    if (!arguments.has("from")) return gioul::start_position(rules);
    return arguments.read("from", [&](auto& text) { return gioul::parse_position(text, rules); });
}

int read_turn_at(const Arguments& arguments, const gioul::Rules& rules, const gioul::Position& position) {
    const auto given = read_turn(arguments);
    int least = 1;
    if (arguments.has("passed") && turn_matters(rules))
        least = earliest_turn_after(
            arguments.read("passed", [&](auto& text) { return gioul::parse_passed_numbers(text, rules); }), rules);
    if (given && *given < least) {
        throw InputError("--turn {} is too early: the roll after these passed numbers is turn {} or later", *given,
                         least)
            .about("turn");
    }
    return given ? *given : implied_turn(rules, position, least);
}

}  // namespace dicelab::api
