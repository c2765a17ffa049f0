#include "sim/run_for_it/faces.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

#include "base/errors.h"
#include "base/text.h"

namespace dicelab::run_for_it {
namespace {

/// Returns one roll of the remaining dice, after any that the opening repeats.
std::vector<Faces> roll_for(int run, Retry retry, DieRoller& roller) {
    std::vector<Faces> rolls;
    do {
        for (int& face : rolls.emplace_back(kDice - run)) face = roller.roll();
    } while (run == 0 && is_retried(rolls.back(), retry, static_cast<int>(rolls.size()) - 1));
    return rolls;
}

}  // namespace

std::vector<Faces> faces_for(Chain chain, Retry retry, DieRoller& roller) {
    std::vector<Faces> turn;
    for (int run = 0; run < kDice;) {
        const int next = chain >> run == 0 ? run : run + 1 + std::countr_zero(chain >> run);
        const std::vector<Faces> rolls = roll_for(run, retry, roller);
        if (extend_run(run, rolls.back()) != next) continue;
        turn.insert(turn.end(), rolls.begin(), rolls.end());
        if (next == run) break;
        run = next;
    }
    return turn;
}

std::vector<Faces> parse_rolls(std::string_view text) {
    std::vector<Faces> rolls;
    for (const auto roll : words(text, " \t\r\n,")) {
        Faces& faces = rolls.emplace_back();
        for (const auto face : split(roll, "-")) {
            faces.push_back(parse_whole("each die of the roll " + quote(roll), face, 1, 6));
        }
    }
    if (rolls.empty()) throw InputError("the dice {} hold no roll; write them like \"1-2-3-5-5-6 1-3-4\"", quote(text));
    return rolls;
}

std::string to_text(const Faces& faces) { return fmt::format("{}", fmt::join(faces, "-")); }

}  // namespace dicelab::run_for_it
