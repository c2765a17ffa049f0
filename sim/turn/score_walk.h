// A blind strategy's turn rests on its score only through what is left to the target. So one walk can follow the turn
// on many scores at once, with a chance for each, and ask the strategy once for all that have the same choices.
#pragma once

#include "sim/turn/strategy.h"

namespace dicelab::turn {

/// Lists `count` scores, from `first` on in steps of `step`. Under a rule `first-bank`, they must be above 0.
struct ScoreRange {
    int first;
    int step;
    int count;
};

/// Returns the shares that `tabulate` gives on each score, bit for bit, before the last turns of a race, and leaves the
/// rest of each distribution unset. It returns nothing if the turn goes round a loop without a gain or is very large,
/// or if the strategy has no answer somewhere.
std::optional<std::vector<Distribution>> tabulate_scores(const Strategy& strategy, const Rules& rules, int players,
                                                         ScoreRange scores);

}  // namespace dicelab::turn
