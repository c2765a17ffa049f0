#include "analysis/gioul/judge.h"

#include <optional>

#include "sim/gioul/ending_search.h"
#include "strategies/gioul/expert/lookahead.h"

namespace dicelab::gioul {

Judgement judge_play(const Evaluator& evaluator, const Play& play, const Play& ending, std::uint32_t turn) {
    constexpr Search kSearch{.width = 32, .endings = 4};
    // One that the network puts further behind its favourite is seldom the best a roll later.
    constexpr std::int32_t kNear = Chances::kCertain / 50;
    thread_local Planner planner;
    const std::span<const PlannedPlay> plans = planner.plan(evaluator, play, turn, kSearch);
    const auto is_other = [&](const PlannedPlay& plan) { return !end_alike(plan.play, ending); };
    // A beam may lose all endings but one.
    Judgement judgement{ending.steps(), 0, std::any_of(plans.begin(), plans.end(), is_other) || has_choice(play)};

    const auto worth = [&](const Play& judged) {
        return chances_a_roll_ahead(evaluator, judged, turn, Goal::wins).win;
    };
    std::optional<std::int32_t> own;
    for (const PlannedPlay& plan : plans) {
        if (!is_other(plan) || plan.chances.win < plans.front().chances.win - kNear) continue;
        if (!own) own = worth(ending);
        const double loss = static_cast<double>(worth(plan.play) - *own) / Chances::kCertain;
        if (loss > judgement.loss) judgement = {plan.play.steps(), loss, true};
    }
    return judgement;
}

}  // namespace dicelab::gioul
