#include "strategies/turn/exact/settling.h"

#include "base/text.h"
#include "strategies/turn/exact/scope.h"

namespace dicelab::turn {

void require_telling_choices(const Rules& rules, double turns) {
    if (turns <= kMostSolvedTurns || !rules.graph->has_choices()) return;
    throw InputError(
        "a game of {} can take about {} turns on average. Best play is found for up to {}, since in a longer game "
        "one choice changes too little to be told from another. Make it shorter, as with a lower target; or name "
        "other strategies than optimal, which can still be solved",
        printable(rules.game), rough_count(turns), rough_count(kMostSolvedTurns));
}

}  // namespace dicelab::turn
