#include "sim/gioul/endings.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "sim/gioul/ending_search.h"
#include "sim/gioul/notation.h"
#include "tests/support/gioul_generators.h"

namespace dicelab::gioul {
namespace {

std::string state_text(const Play& play) { return to_text(play.mine()) + "," + to_text(play.numbers()); }

std::string ending_text(const Play& play) { return state_text(play) + "," + to_text(play.steps()); }

void try_every_step(const Play& play, std::set<std::string>& seen, std::vector<std::string>& endings) {
    if (!seen.insert(state_text(play)).second) return;
    if (play.over()) endings.push_back(ending_text(play));
    for (const Step step : play.legal().list()) {
        Play next = play;
        next.make(step);
        try_every_step(next, seen, endings);
    }
}

RC_GTEST_PROP(Endings, AreThoseOfAPlainSearchInItsOrder, ()) {
    Rules rules = any_rules();
    rules.plays_most = any_number(0, 3) == 0;
    const Position position = any_position(rules);
    const int checkers = rules.checkers - position[0].borne_off();
    // Long ladders for few checkers and short ones for many, so that the plain search stays quick.
    const int place = any_number(checkers <= 4 ? 0 : checkers <= 7 ? 10 : 17, kLadderLength - 1);
    const Numbers numbers = any_number(0, 3) == 0 ? Numbers::of(any_roll(), false) : Numbers::ladder(place);
    Play play(rules, position[0], position[1], numbers, any_number(0, 1) == 1);
    if (!play.over() && any_number(0, 3) == 0) play.make(play.legal().from(lowest(play.legal().all_sources())));

    std::set<std::string> seen;
    std::vector<std::string> expected;
    try_every_step(play, seen, expected);
    std::vector<std::string> found;
    for_each_ending(play, [&](const Play& ending) { found.push_back(ending_text(ending)); });
    RC_ASSERT(found == expected);
    RC_ASSERT(has_choice(play) == (expected.size() > 1));
}

}  // namespace
}  // namespace dicelab::gioul
