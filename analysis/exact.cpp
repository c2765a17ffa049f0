#include "analysis/exact.h"

#include "analysis/gioul/exact_matchup.h"
#include "analysis/race/exact.h"
#include "sim/gioul/matchup.h"

namespace dicelab {
namespace {

ExactResult solve_small_gioul(const gioul::Matchup& matchup, First first) {
    const auto by_starter = gioul::solve_matchup(matchup.rules(), matchup.start(), matchup.seats());
    const double second_starts = starters(first, 2) == 2 ? 0.5 : 0;
    const gioul::Prospects mean = by_starter[0] * (1 - second_starts) + by_starter[1] * second_starts;
    const auto player = [](const gioul::Prospects& own) {
        return ExactPlayer{
            .win_rate = own.win, .mean_points = own.win + own.double_win, .double_win_rate = own.double_win};
    };
    return {{player(mean), player(-mean)},
            by_starter[0].win * (1 - second_starts) + by_starter[1].loss * second_starts,
            mean.turns};
}

}  // namespace

ExactResult solve_matchup(const Prepared& prepared, First first) {
    if (const auto* matchup = dynamic_cast<const race::Matchup*>(prepared.matchup.get())) {
        race::require_solvable(*matchup, prepared.facts.labels);
        return race::exact_result(matchup->rules(), matchup->start(), matchup->strategies(), first);
    }
    if (const auto* matchup = dynamic_cast<const gioul::Matchup*>(prepared.matchup.get()))
        return solve_small_gioul(*matchup, first);
    throw InputError("{} cannot be solved exactly; simulate it with 'dicelab run'", prepared.facts.game);
}

}  // namespace dicelab
