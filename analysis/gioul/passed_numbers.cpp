#include "analysis/gioul/passed_numbers.h"

#include <algorithm>
#include <vector>

#include "base/errors.h"
#include "base/text.h"

namespace dicelab::gioul {
namespace {

bool spells(Numbers numbers, const std::vector<int>& given) {
    if (numbers.size() != static_cast<int>(given.size())) return false;
    for (int i = 0; i < numbers.size(); ++i) {
        if (numbers[i] != given[i]) return false;
    }
    return true;
}

/// Returns all the numbers that these rules can hand over.
std::vector<Numbers> passable(const Rules& rules) {
    std::vector<Numbers> all;
    for (int high = 1; high <= 6 && rules.passes_ordinary_roll(); ++high) {
        for (int low = 0; low < high; ++low) all.push_back(Numbers::ordinary(high, low));
    }
    const bool has_plain_doubles = !rules.ladder || rules.ladder_after > 0;
    for (int place = 0; place < kLadderLength; ++place) {
        if (rules.ladder && rules.passes_double(true, place > 0)) all.push_back(Numbers::ladder(place));
        if (has_plain_doubles && rules.passes_double(false, place % kRungLength > 0)) {
            all.push_back(Numbers::ladder(place, kRungLength * (place / kRungLength + 1)));
        }
    }
    return all;
}

}  // namespace

int earliest_turn_after(Numbers passed, const Rules& rules) {
    Rules plain = rules;
    plain.ladder = false;
    const std::vector<Numbers> without_ladder = passable(plain);
    const bool needs_ladder = std::find(without_ladder.begin(), without_ladder.end(), passed) == without_ladder.end();
    return 2 + (needs_ladder ? 2 * rules.ladder_after : 0);
}

Numbers parse_passed_numbers(std::string_view text, const Rules& rules) {
    std::vector<int> given;
    for (const std::string_view word : words(text, " \t,-"))
        given.push_back(parse_whole("a passed number", word, 1, 6));
    if (given.size() == 2) std::sort(given.rbegin(), given.rend());
    std::vector<std::string> accepted;
    for (const Numbers numbers : passable(rules)) {
        if (spells(numbers, given)) return numbers;
    }
    if (rules.pass == Pass::none) throw InputError("nothing is passed under pass=none; give --roll instead");
    if (rules.passes_ordinary_roll()) accepted.emplace_back("one or both numbers of an ordinary roll, such as '5 3'");
    if (rules.ladder) accepted.emplace_back("the whole rest of a ladder, such as '5 6 6 6 6'");
    if ((!rules.ladder || rules.ladder_after > 0) && rules.passes_double(false, true)) {
        accepted.emplace_back("the rest of a plain double, such as '4 4'");
    }
    if (accepted.empty()) throw InputError("these rules pass only ladders and have none; give --roll instead");
    throw InputError("{} cannot be passed under these rules. Give {}", quote(text), join(accepted, ", or "));
}

}  // namespace dicelab::gioul
