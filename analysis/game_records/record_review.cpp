#include "analysis/game_records/record_review.h"

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"

namespace dicelab {

int RecordReview::seat_of(const std::string& player, int expected) {
    const std::string name = replaced(canonical_name(trim(player)), "player", "");
    if (trim(player).empty()) return expected;
    if (const auto number = to_whole(name == "x" ? "1" : name == "o" ? "2" : trim(name))) {
        if (*number >= 1 && *number <= names.size()) return static_cast<int>(*number) - 1;
        throw InputError("there is no player {} among {}; --players gives the size of the table", *number,
                         names.size());
    }
    if (const auto known = find_name(trim(player), names)) return static_cast<int>(*known);
    const auto unnamed = names[expected].empty() ? names.begin() + expected : std::find(names.begin(), names.end(), "");
    if (unnamed == names.end())
        throw InputError("{} is none of the players, who are {}", quote(player), printable(join(names, " and ")));
    *unnamed = trim(player);
    return static_cast<int>(unnamed - names.begin());
}

}  // namespace dicelab
