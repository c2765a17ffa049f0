#include "sim/gioul/endings.h"

#include <unordered_set>

#include "sim/interrupt.h"
#include "sim/text.h"

namespace dicelab::gioul {
namespace {

/// A side in unary, a 1 for each checker and a 0 to close each point, followed by how many numbers are left and the
/// next of them. That is at most 39 + 8 bits.
std::uint64_t state_key(const Play& play) {
    std::uint64_t key = 0;
    for (int p = 1; p <= kPoints; ++p) key = (((key + 1) << play.mine()[p]) - 1) << 1;
    const Numbers numbers = play.numbers();
    return key << 8 | static_cast<std::uint64_t>(numbers.size() << 3 | (numbers.empty() ? 0 : numbers[0]));
}

}  // namespace

std::vector<Ending> list_endings(const Play& play, std::size_t most) {
    std::vector<Ending> endings;
    std::unordered_set<std::uint64_t> seen;
    std::vector<Play> pending{play};
    while (!pending.empty()) {
        throw_if_interrupted();
        const Play current = pending.back();
        pending.pop_back();
        if (current.over()) endings.push_back({current.mine(), current.numbers(), current.steps()});
        if (endings.size() > most) {
            throw InputError("this play has more than {} endings, which is the limit", with_commas(most));
        }
        const StepList steps = current.legal().list();
        for (int i = steps.size(); i-- > 0;) {
            Play next = current;
            next.make(steps[i]);
            if (seen.insert(state_key(next)).second) pending.push_back(next);
        }
    }
    return endings;
}

}  // namespace dicelab::gioul
