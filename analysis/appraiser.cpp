#include "analysis/appraiser.h"

#include "analysis/affordable.h"
#include "analysis/estimates.h"
#include "sim/runner.h"
#include "strategies/too_large.h"

namespace dicelab {
namespace {

Appraisal appraisal_of(const ExactResult& result, const Scoring& scoring) {
    const auto sure = [](double value) { return Estimate{value, value, value}; };
    const ExactPlayer& first = result.players[0];
    const double alone = !scoring.fixed_length ? -result.mean_turns
                         : scoring.lowest_wins ? -first.mean_points
                                               : first.mean_points;
    Appraisal appraisal{
        {}, sure(first.mean_points), sure(result.mean_turns), result.players.size() > 1 ? first.win_rate : alone};
    for (const ExactPlayer& player : result.players) appraisal.win_rates.push_back(sure(player.win_rate));
    return appraisal;
}

}  // namespace

Prepared Appraiser::prepare(const Lineup& lineup) const {
    Resources own = resources_;
    return game_.prepare(lineup, own);
}

Appraisal Appraiser::appraise(const Prepared& table, std::uint64_t games, std::uint64_t first_set) const {
    const Scoring& scoring = table.facts.scoring;
    try {
        if (workload(table).is_exact)
            return appraisal_of(family_.solve(table, {schedule_.first}, resources_).result, scoring);
    } catch (const TooLargeToSolve&) {
        // The games below say nearly as much.
    }
    const SetRange sets{first_set, first_set + schedule_.sets_for(games, table.facts.players())};
    const Tally tally = play_all({Job{table.matchup, schedule_, sets}}, resources_.isa).front().tally;
    const Estimates estimates(tally, scoring, schedule_, confidence_);
    Appraisal appraisal{{},
                        estimates.mean_points(0),
                        estimates.mean_turns(),
                        estimates.merit(0).value,
                        static_cast<std::uint64_t>(tally.games.sum)};
    for (int seat = 0; seat < estimates.players(); ++seat) appraisal.win_rates.push_back(estimates.win_rate(seat));
    return appraisal;
}

std::uint64_t Appraiser::affordable(const Prepared& table, std::uint64_t usual, double work) const {
    constexpr std::uint64_t kFewestGames = 500;
    return affordable_games(usual, kFewestGames, work / workload(table).of_game);
}

std::shared_ptr<const Variant> Appraiser::variant_of(const Lineup& lineup) const {
    return game_.set_up(lineup, static_cast<int>(lineup.strategies.size()), resources_);
}

std::unique_ptr<const DecisionSampler> Appraiser::sampler(const Lineup& lineup) const {
    return family_.sampler(variant_of(lineup), resources_);
}

std::optional<HeadStarts> Appraiser::head_starts(const Lineup& lineup) const {
    return family_.head_starts(*variant_of(lineup), resources_);
}

}  // namespace dicelab
