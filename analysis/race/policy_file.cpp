#include "analysis/race/policy_file.h"

#include "analysis/csv.h"
#include "sim/supervision.h"
#include "sim/text.h"

namespace dicelab::race {

void require_writable_policy(const Solution& solution) {
    const Rules& rules = solution.rules();
    const StopTable& table = solution.table();
    if (rules.choices(0) == 0) {
        throw InputError("with a target of {} no player is ever asked, so there is no policy; raise the target",
                         rules.target);
    }
    if (const std::size_t decisions = table.positions() * rules.choices(0); decisions > kMostDecisionsWritten) {
        throw InputError(
            "this policy has {} decisions, and the limit for a file is {}; lower the target or the players",
            with_commas(decisions), with_commas(kMostDecisionsWritten));
    }
}

void write_policy(const Solution& solution, const RowSink& rows) {
    require_writable_policy(solution);
    const Rules& rules = solution.rules();
    const StopTable& table = solution.table();
    Phase phase("writing", table.positions());
    for (std::size_t row_number = 0; row_number < table.positions(); ++row_number) {
        phase.at(row_number);
        // Reversed digits sort the rows by the first column.
        Scores scores = table.scores(rules, row_number);
        std::reverse(scores.begin(), scores.end());
        const std::size_t position = table.position(rules, scores);
        Row start;
        start.count("score", scores[0]);
        for (std::size_t place = 1; place < scores.size(); ++place) {
            start.count(scores.size() == 2 ? "opponent" : fmt::format("opponent_{}", place), scores[place]);
        }
        int units = 0;
        for (const Prospects& prospects : solution.prospects(position)) {
            if (!rules.can_hold(++units)) continue;
            rows.write(Row(start)
                           .count("points", units * rules.unit)
                           .add("action", table.stops(position, units) ? "stop" : "roll")
                           .real("win_if_stop", prospects.stop, kExactDigits)
                           .real("win_if_roll", prospects.roll, kExactDigits));
        }
    }
}

}  // namespace dicelab::race
