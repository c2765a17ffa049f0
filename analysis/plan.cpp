#include "analysis/plan.h"

#include "sim/interrupt.h"
#include "strategies/registry.h"

namespace dicelab {

void check_schedule(const Schedule& schedule, const MatchupFacts& facts) {
    if (schedule.match_to > 0 && !facts.scoring.double_wins) {
        throw InputError("{} is not played in matches; leave out --match-to", facts.game);
    }
}

std::vector<Job> prepare_jobs(Study& study, const Keep& keep, Workshop& workshop) {
    const Plan& plan = study.plan;
    std::vector<Job> jobs;
    for (const MatchupPlan& matchup : plan.matchups) {
        throw_if_interrupted();
        Prepared prepared = prepare(matchup.lineup, workshop);
        check_schedule(plan.schedule, prepared.facts);
        const int players = prepared.matchup->players();
        jobs.push_back({prepared.matchup, plan.schedule, {0, plan.schedule.sets_for(plan.entries, players)}, {}, keep});
        study.facts.push_back(std::move(prepared.facts));
        study.progress.push_back({Tally(players)});
    }
    return jobs;
}

}  // namespace dicelab
