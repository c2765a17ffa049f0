#include "analysis/tuning/tuner.h"

#include <numeric>

#include "analysis/csv.h"
#include "sim/runner.h"
#include "sim/text.h"
#include "strategies/registry.h"

namespace dicelab {
namespace {

constexpr double kFirstStepSize = 0.3;

/// Far beyond the last set of any run.
constexpr std::uint64_t kFirstSearchSet = std::uint64_t{1} << 60;

/// The workshop is a copy, so that the candidates end with their generation and the opponents do not.
std::vector<Job> jobs_for(const SearchSpace& space, std::span<const CmaEs::Point> candidates, const Plan& plan,
                          SetRange sets, Workshop workshop) {
    std::vector<Job> jobs;
    for (const auto& candidate : candidates) {
        const std::string strategy = space.enter(candidate, workshop);
        for (const MatchupPlan& matchup : plan.matchups) {
            Lineup lineup = matchup.lineup;
            lineup.strategies[0] = strategy;
            jobs.push_back({prepare(lineup, workshop).matchup, plan.schedule, sets});
        }
    }
    return jobs;
}

}  // namespace

std::vector<Generation> tune(const SearchSpace& space, const Plan& plan, const Search& search, const Workshop& workshop,
                             Isa isa, const std::function<void(std::span<const Generation>)>& on_generation) {
    const std::uint64_t sets =
        plan.schedule.sets_for(search.entries, static_cast<int>(plan.matchups[0].lineup.strategies.size()));
    CmaEs optimiser(space.start(), kFirstStepSize, search.population, plan.schedule.seed);
    std::vector<Generation> generations;
    Wide games = 0;
    for (std::uint64_t begin = kFirstSearchSet; std::cmp_less(generations.size(), search.generations); begin += sets) {
        const auto candidates = optimiser.sample();
        std::vector<Job> jobs = jobs_for(space, candidates, plan, {begin, begin + sets}, workshop);
        const Scoring scoring = jobs[0].matchup->scoring();
        const std::vector<Progress> played = play_all(std::move(jobs), isa);
        std::vector<double> scores(candidates.size());
        for (std::size_t i = 0; i < played.size(); ++i) {
            const Estimates estimates(played[i].tally, scoring, plan.schedule, plan.confidence);
            const Sample sample = search.metric == Metric::points ? estimates.net(0) : estimates.contest_wins(0);
            scores[i / plan.matchups.size()] += sample.mean / static_cast<double>(plan.matchups.size());
            games += played[i].tally.games.sum;
        }
        optimiser.update(scores);
        generations.push_back({games, *std::max_element(scores.begin(), scores.end()),
                               std::accumulate(scores.begin(), scores.end(), 0.0) / static_cast<double>(scores.size()),
                               optimiser.step_size(), optimiser.mean()});
        on_generation(generations);
    }
    return generations;
}

void write_progress(const SearchSpace& space, std::span<const Generation> generations, OutputFile& file) {
    const std::vector<std::string> names = space.names();
    CsvWriter csv(file);
    int number = 0;
    for (const Generation& generation : generations) {
        Row row;
        row.count("generation", ++number)
            .count("games", generation.games)
            .real("best_score", generation.best_score)
            .real("mean_score", generation.mean_score)
            .real("step_size", generation.step_size);
        const std::vector<std::string> values = space.values(generation.centre);
        for (std::size_t i = 0; i < names.size(); ++i) row.value(names[i], values[i]);
        csv.write(row);
    }
}

}  // namespace dicelab
