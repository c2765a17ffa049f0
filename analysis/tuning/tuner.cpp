#include "analysis/tuning/tuner.h"

#include <numeric>

#include "analysis/csv.h"
#include "analysis/tuning/draws.h"
#include "base/text.h"
#include "sim/runner.h"
#include "strategies/registry.h"

namespace dicelab {
namespace {

constexpr double kBoldStep = 0.3;
constexpr int kLeastSurveyed = 64;
constexpr int kMostRestarts = 3;

/// The search's sets begin far beyond the last set of any run.
constexpr std::uint64_t kFirstSearchSet = std::uint64_t{1} << 60;

/// Plays each field of candidates on new dice.
class Referee {
  public:
    Referee(const SearchSpace& space, const Plan& plan, const Search& search, const Resources& resources, Isa isa,
            SearchLog& log)
        : space_(space), plan_(plan), search_(search), resources_(resources), isa_(isa), log_(log) {}

    Wide games() const { return games_; }
    bool saw_a_difference() const { return saw_a_difference_; }

    /// Returns each candidate's mean score over the opponents. `length` multiplies the usual number of games.
    std::vector<Estimate> scores(std::span<const CmaEs::Point> candidates, int length) {
        const int players = static_cast<int>(plan_.matchups[0].lineup.strategies.size());
        sets_ = {sets_.end, sets_.end + length * plan_.schedule.sets_for(search_.entries, players)};
        if (fields_ == log_.fields.size()) log_.fields.push_back(play(candidates));
        const auto& [all, games] = log_.fields[fields_++];
        if (all.size() != candidates.size())
            throw InputError("the checkpoint does not fit this search").about("checkpoint");
        games_ += games;
        const double first = all[0].value;
        saw_a_difference_ |= std::ranges::any_of(all, [&](const Estimate& one) { return one.value != first; });
        return all;
    }

  private:
    SearchLog::Field play(std::span<const CmaEs::Point> candidates) const {
        std::vector<Job> jobs = jobs_for(candidates);
        const Scoring scoring = jobs[0].matchup->scoring();
        const std::vector<Progress> played = play_all(std::move(jobs), isa_);
        const auto opponents = static_cast<double>(plan_.matchups.size());
        std::vector<Estimate> all(candidates.size());
        std::uint64_t games = 0;
        for (std::size_t i = 0; i < played.size(); ++i) {
            const Estimates estimates(played[i].tally, scoring, plan_.schedule, plan_.confidence);
            const Estimate score = search_.metric == Metric::points ? estimates.merit_in_points(0) : estimates.merit(0);
            all[i / plan_.matchups.size()].value += score.value / opponents;
            all[i / plan_.matchups.size()].error += score.error / opponents;
            games += static_cast<std::uint64_t>(played[i].tally.games.sum);
        }
        return {all, games};
    }

    std::vector<Job> jobs_for(std::span<const CmaEs::Point> candidates) const {
        // The resources are copied, so that the candidates end with their field and the opponents do not.
        Resources resources = resources_;
        std::vector<Job> jobs;
        for (const auto& candidate : candidates) {
            const std::string strategy = space_.enter(candidate, resources);
            for (const MatchupPlan& matchup : plan_.matchups) {
                Lineup lineup = matchup.lineup;
                lineup.strategies[0] = strategy;
                jobs.push_back({prepare(lineup, resources).matchup, plan_.schedule, sets_});
            }
        }
        return jobs;
    }

    const SearchSpace& space_;
    const Plan& plan_;
    const Search& search_;
    const Resources& resources_;
    Isa isa_;
    SearchLog& log_;
    std::size_t fields_ = 0;
    SetRange sets_{kFirstSearchSet, kFirstSearchSet};
    Wide games_ = 0;
    bool saw_a_difference_ = false;
};

std::size_t place_of_best(std::span<const Estimate> scores) {
    return std::max_element(scores.begin(), scores.end(), [](auto& a, auto& b) { return a.value < b.value; }) -
           scores.begin();
}

/// Returns a Latin hypercube: along every axis, one point in each of `count` equal stretches.
std::vector<CmaEs::Point> spread_points(std::size_t axes, int count, Draws& draws) {
    std::vector<CmaEs::Point> points(count, CmaEs::Point(axes));
    for (std::size_t axis = 0; axis < axes; ++axis) {
        for (int i = 0; i < count; ++i) {
            points[i][axis] = (i + draws.uniform()) / count;
            std::swap(points[i][axis], points[static_cast<int>(draws.uniform() * (i + 1))][axis]);
        }
    }
    return points;
}

/// Says where a search begins, and how widely it looks at first.
struct Outset {
    CmaEs::Point centre;
    double step_size;
};

/// Returns the best point of a look over the whole space, with a step that reaches its neighbours.
Outset survey(const SearchSpace& space, const Search& search, Draws& draws, Referee& referee) {
    const std::size_t axes = space.start().size();
    const int count = std::max(kLeastSurveyed, 4 * search.population);
    std::vector<CmaEs::Point> points{space.start(), CmaEs::Point(axes, 0), CmaEs::Point(axes, 1)};
    for (CmaEs::Point& point : spread_points(axes, count, draws)) points.push_back(std::move(point));
    const double spacing = portable_exp(-portable_log(count) / static_cast<double>(axes));
    return {points[place_of_best(referee.scores(points, 1))], std::min(kBoldStep, 2 * spacing)};
}

/// Returns whether all candidates scored alike, which leaves the search nothing to follow.
bool play_generation(const SearchSpace& space, CmaEs& optimiser, Referee& referee,
                     std::vector<Generation>& generations) {
    const auto candidates = optimiser.sample();
    std::vector<double> scores;
    for (const Estimate& score : referee.scores(candidates, 1)) scores.push_back(score.value);
    const auto [worst, best] = std::minmax_element(scores.begin(), scores.end());
    // Outside the space all points score alike, so a penalty leads the search back.
    std::vector<double> ranked = scores;
    for (std::size_t i = 0; i < ranked.size(); ++i) ranked[i] -= (*best - *worst + 1e-9) * space.excess(candidates[i]);
    optimiser.update(ranked);
    const double mean = std::accumulate(scores.begin(), scores.end(), 0.0) / static_cast<double>(scores.size());
    generations.push_back(
        {referee.games(), *best, mean, optimiser.step_size(), optimiser.mean(), candidates[best - scores.begin()]});
    return *best == *worst;
}

/// A search's last centre averages out the luck of single candidates, but it was never played and may lie between two
/// good regions. So the best of the `centres` must hold its own against the `challengers`.
CmaEs::Point play_off(std::vector<CmaEs::Point> centres, std::span<const CmaEs::Point> challengers, Referee& referee) {
    constexpr int kLength = 4;
    constexpr double kClearLead = 2;  // The lead is in standard errors.
    const std::size_t searches = centres.size();
    std::vector<CmaEs::Point> field = std::move(centres);
    field.insert(field.end(), challengers.begin(), challengers.end());
    const std::vector<Estimate> scores = referee.scores(field, kLength);
    const std::size_t favourite = place_of_best(std::span(scores).first(searches));
    const std::size_t winner = place_of_best(scores);
    const double error =
        std::sqrt(scores[winner].error * scores[winner].error + scores[favourite].error * scores[favourite].error);
    return field[scores[winner].value - scores[favourite].value > kClearLead * error ? winner : favourite];
}

}  // namespace

Tuning tune(const SearchSpace& space, const Plan& plan, const Search& search, const Resources& resources, Isa isa,
            SearchLog& log, const std::function<void(std::span<const Generation>)>& on_generation) {
    Referee referee(space, plan, search, resources, isa, log);
    Draws draws(plan.schedule.seed, Draws::kSurveys);
    std::vector<Generation> generations;
    std::vector<CmaEs::Point> centres;
    std::vector<CmaEs::Point> challengers{space.start()};
    for (int restarts = 0; std::cmp_less(generations.size(), search.generations); ++restarts) {
        const Outset outset = space.is_bounded() ? survey(space, search, draws, referee)
                                                 : Outset{space.start(), kBoldStep * (1 << restarts)};
        CmaEs optimiser(outset.centre, outset.step_size, search.population, plan.schedule.seed + restarts);
        for (bool is_stuck = false; !is_stuck && std::cmp_less(generations.size(), search.generations);) {
            is_stuck = play_generation(space, optimiser, referee, generations) && restarts < kMostRestarts;
            on_generation(generations);
        }
        centres.push_back(generations.back().centre);
        challengers.push_back(generations.back().best);
        if (space.is_bounded()) challengers.push_back(outset.centre);
    }
    challengers.push_back(std::max_element(generations.begin(), generations.end(), [](auto& a, auto& b) {
                              return a.best_score < b.best_score;
                          })->best);
    CmaEs::Point answer = play_off(std::move(centres), challengers, referee);
    return {std::move(generations), std::move(answer), referee.saw_a_difference()};
}

void write_progress(const SearchSpace& space, std::span<const Generation> generations, const RowSink& rows) {
    const std::vector<std::string> names = space.names();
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
        rows.write(row);
    }
}

}  // namespace dicelab
