#include "sim/race/rules.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/errors.h"
#include "sim/text.h"

namespace dicelab::race {

Scores parse_scores(std::string_view text, const Rules& rules, int players) {
    Scores scores;
    const std::string what =
        fmt::format("with a target of {}, each score of the position {}", rules.target, quote(text));
    for (const auto score : split(text, ",")) scores.push_back(parse_whole(what, score, 0, rules.target - 1));
    if (std::cmp_not_equal(scores.size(), players)) {
        throw InputError(
            "the position {} has {} score{} for {} players; give one for each, separated by commas (and in --vary, end "
            "each position with a semicolon)",
            quote(text), scores.size(), scores.size() == 1 ? "" : "s", players);
    }
    return scores;
}

std::string to_text(const Scores& scores) { return fmt::format("{}", fmt::join(scores, ",")); }

}  // namespace dicelab::race
