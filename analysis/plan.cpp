#include "analysis/plan.h"

#include <algorithm>
#include <cmath>

#include "analysis/stored_runs/dice_versions.h"
#include "base/supervision.h"
#include "base/text.h"
#include "sim/both_sides.h"
#include "strategies/registry.h"

namespace dicelab {
namespace {

/// With fewer sets, a lucky start could pass for precision.
constexpr std::uint64_t kLeastSetsForPrecision = 64;

/// Returns the reach of the widest win-rate interval, or of the result of one who plays alone, as it is written after
/// rounding outwards.
double widest_reach(const Estimates& estimates) {
    if (estimates.players() == 1) return estimates.solitaire_result().reach() + kRoundingOfIntervals;
    double reach = 0;
    for (int seat = 0; seat < estimates.players(); ++seat) {
        reach = std::max({reach, estimates.win_rate(seat).reach(), estimates.contest_win_rate(seat).reach()});
    }
    return reach + kRoundingOfIntervals;
}

}  // namespace

bool Study::is_finished() const {
    for (std::size_t matchup = 0; matchup < progress.size(); ++matchup) {
        if (!is_finished(matchup)) return false;
    }
    return true;
}

bool stops_early(const Study& study, std::size_t matchup, const Tally& tally) {
    const Plan& plan = study.plan;
    // The rival's own tally is made afterwards, from as many sets.
    if (plan.has_rival() && matchup == 1)
        return study.progress[0].stopped_early && tally.sets >= study.progress[0].tally.sets;
    const Estimates estimates = study.estimates(matchup, tally);
    return (plan.test && plan.test->verdict(estimates) != Verdict::undecided) ||
           (plan.precision && tally.sets >= kLeastSetsForPrecision && widest_reach(estimates) <= *plan.precision);
}

Verdict verdict_of(const Study& study, std::size_t matchup) {
    if (study.plan.has_rival()) matchup = 0;
    const SequentialTest& test = study.plan.test.value();
    const Estimates estimates = study.estimates(matchup);
    const Verdict verdict = test.verdict(estimates);
    // Release 1.0 stopped on less evidence. Its manifests keep the verdict at which they stopped.
    const bool was_decided = study.progress[matchup].stopped_early && !study.plan.precision;
    return verdict == Verdict::undecided && was_decided ? test.leaning(estimates) : verdict;
}

void check_varied_names(const Plan& plan, const MatchupFacts& facts) {
    static const std::vector<std::string> kTieColumns{"ties", "tie_rate", "tie_rate_low", "tie_rate_high"};
    for (const std::string& name : plan.varied) {
        if (facts.scoring.ties && find_name(name, kTieColumns)) {
            throw InputError(
                "{} is a result column where ties are shared, so it cannot be a varied name; choose another, such as t",
                quote(name))
                .about("vary");
        }
    }
}

void check_schedule(const Schedule& schedule, const MatchupFacts& facts) {
    if (schedule.match_to > 0 && !facts.scoring.double_wins) {
        throw InputError("{} is not played in matches; leave out --match-to", facts.game).about("match-to");
    }
}

std::vector<Job> prepare_jobs(Study& study, Resources& resources) {
    const Plan& plan = study.plan;
    std::vector<Job> jobs;
    study.facts.clear();
    study.progress.clear();
    Phase phase("preparing", plan.matchups.size());
    for (std::size_t i = 0; i < plan.matchups.size(); ++i) {
        phase.at(i);
        Prepared prepared = prepare(plan.matchups[i].lineup, resources);
        check_schedule(plan.schedule, prepared.facts);
        check_varied_names(plan, prepared.facts);
        // From a position, `compare` has each strategy play both sides.
        if (Lineup exchanged = plan.matchups[i].lineup;
            plan.test && exchanged.from && plan.schedule.first == First::rotate) {
            std::swap(exchanged.strategies[0], exchanged.strategies[1]);
            prepared.matchup = on_both_sides(prepared.matchup, prepare(exchanged, resources).matchup);
        }
        study.progress.push_back({Tally(prepared.facts.players())});
        study.facts.push_back(std::move(prepared.facts));
        jobs.push_back({prepared.matchup, plan.schedule, study.shard_of(i), {}, study.keep});
        if (plan.precision || plan.test) {
            jobs.back().stops_early = [&study, i](const Tally& tally) { return stops_early(study, i, tally); };
        }
    }
    if (plan.has_rival()) {
        jobs[0].rival = jobs[1].matchup;
        jobs[0].leads_in_points = plan.test.value().metric == Metric::points;
    }
    study.digests = resources.files.digests();
    study.traits = resources.traits;
    study.dice_version = dice_version_of(study);
    return jobs;
}

std::string_view stopped_by(const Study& study, std::size_t matchup) {
    if (study.plan.test && verdict_of(study, matchup) != Verdict::undecided) return "verdict";
    if (!study.is_finished(matchup)) return "unfinished";
    return study.progress[matchup].stopped_early ? "precision" : "games";
}

double share_done(const Study& study, std::size_t matchup, const Tally& tally) {
    const Plan& plan = study.plan;
    if (plan.has_rival() && matchup == 1)
        return static_cast<double>(tally.sets) / static_cast<double>(study.progress[0].tally.sets);
    const Estimates estimates = study.estimates(matchup, tally);
    double share = static_cast<double>(tally.sets) / static_cast<double>(study.shard_of(matchup).size());
    if (plan.precision) share = std::max(share, std::pow(*plan.precision / widest_reach(estimates), 2));
    if (plan.test) {
        const double evidence = plan.test->evidence(estimates);
        share = std::max({share, evidence / plan.test->upper_bound(), evidence / plan.test->lower_bound()});
    }
    return std::min(share, 1.0);
}

}  // namespace dicelab
