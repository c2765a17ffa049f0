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

/// Plays each field of candidates on new dice.
class Referee {
  public:
    Referee(const SearchSpace& space, const Plan& plan, const Search& search, const Workshop& workshop, Isa isa)
        : space_(space), plan_(plan), search_(search), workshop_(workshop), isa_(isa) {}

    Wide games() const { return games_; }

    /// Each is the mean over the opponents. `length` multiplies the usual number of games.
    std::vector<Estimate> scores(std::span<const CmaEs::Point> candidates, int length) {
        const int players = static_cast<int>(plan_.matchups[0].lineup.strategies.size());
        sets_ = {sets_.end, sets_.end + length * plan_.schedule.sets_for(search_.entries, players)};
        std::vector<Job> jobs = jobs_for(candidates);
        const Scoring scoring = jobs[0].matchup->scoring();
        const std::vector<Progress> played = play_all(std::move(jobs), isa_);
        const auto opponents = static_cast<double>(plan_.matchups.size());
        std::vector<Estimate> all(candidates.size());
        for (std::size_t i = 0; i < played.size(); ++i) {
            const Estimates estimates(played[i].tally, scoring, plan_.schedule, plan_.confidence);
            const Estimate score =
                search_.metric == Metric::points ? estimates.net_points(0) : estimates.contest_win_rate(0);
            all[i / plan_.matchups.size()].value += score.value / opponents;
            all[i / plan_.matchups.size()].error += score.error / opponents;
            games_ += played[i].tally.games.sum;
        }
        return all;
    }

  private:
    std::vector<Job> jobs_for(std::span<const CmaEs::Point> candidates) const {
        // A copy, so that the candidates end with their field and the opponents do not.
        Workshop workshop = workshop_;
        std::vector<Job> jobs;
        for (const auto& candidate : candidates) {
            const std::string strategy = space_.enter(candidate, workshop);
            for (const MatchupPlan& matchup : plan_.matchups) {
                Lineup lineup = matchup.lineup;
                lineup.strategies[0] = strategy;
                jobs.push_back({prepare(lineup, workshop).matchup, plan_.schedule, sets_});
            }
        }
        return jobs;
    }

    const SearchSpace& space_;
    const Plan& plan_;
    const Search& search_;
    const Workshop& workshop_;
    Isa isa_;
    SetRange sets_{kFirstSearchSet, kFirstSearchSet};
    Wide games_ = 0;
};

/// The last centre averages out the luck of single candidates, but it was never played and may lie between two good
/// regions. So it must hold its own against the start and against the best of the latest and the best generations.
CmaEs::Point play_off(const SearchSpace& space, std::span<const Generation> generations, Referee& referee) {
    constexpr int kLength = 4;
    constexpr double kClearLead = 2;  // standard errors
    const auto best = std::max_element(generations.begin(), generations.end(),
                                       [](auto& a, auto& b) { return a.best_score < b.best_score; });
    const std::array field{generations.back().centre, generations.back().best, best->best, space.start()};
    const std::vector<Estimate> scores = referee.scores(field, kLength);
    const auto winner =
        std::max_element(scores.begin(), scores.end(), [](auto& a, auto& b) { return a.value < b.value; });
    return field[winner->value - scores[0].value > kClearLead * std::hypot(winner->error, scores[0].error)
                     ? winner - scores.begin()
                     : 0];
}

}  // namespace

Tuning tune(const SearchSpace& space, const Plan& plan, const Search& search, const Workshop& workshop, Isa isa,
            const std::function<void(std::span<const Generation>)>& on_generation) {
    Referee referee(space, plan, search, workshop, isa);
    CmaEs optimiser(space.start(), kFirstStepSize, search.population, plan.schedule.seed);
    std::vector<Generation> generations;
    while (std::cmp_less(generations.size(), search.generations)) {
        const auto candidates = optimiser.sample();
        std::vector<double> scores;
        for (const Estimate& score : referee.scores(candidates, 1)) scores.push_back(score.value);
        const auto [worst, best] = std::minmax_element(scores.begin(), scores.end());
        // Outside the space all points score alike, so a penalty leads the search back.
        std::vector<double> ranked = scores;
        for (std::size_t i = 0; i < ranked.size(); ++i)
            ranked[i] -= (*best - *worst + 1e-9) * space.excess(candidates[i]);
        optimiser.update(ranked);
        const double mean = std::accumulate(scores.begin(), scores.end(), 0.0) / static_cast<double>(scores.size());
        generations.push_back(
            {referee.games(), *best, mean, optimiser.step_size(), optimiser.mean(), candidates[best - scores.begin()]});
        on_generation(generations);
    }
    return {generations, play_off(space, generations, referee)};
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
