#include "analysis/gioul/measure.h"

#include "analysis/gioul/played_game.h"
#include "strategies/gioul/heuristics.h"

namespace dicelab::gioul {

Measures measure_game(const Matchup& matchup, const Trial& trial) {
    const auto pips = [](const Position& position) { return std::array{position[0].pips(), position[1].pips()}; };
    const auto watch = [&](std::uint64_t set, Observer& observer, Observations& sums) {
        int decisions = 0;
        const auto count_decisions = [&](const MadePlay& made) {
            Play play = made.play;
            for (const Step step : made.steps) {
                decisions += play.legal().size() > 1 ? 1 : 0;
                play.make(step);
            }
        };
        observer.begin(pips(matchup.start()), -1);
        const auto after_turn = [&](const Position& position) { observer.look_at(pips(position)); };
        observer.end(follow_game(matchup, {trial.seed, set}, 0, count_decisions, after_turn), false);
        sums.add_decisions(decisions);
    };
    Measures measures = measures_of(observe_games(2, trial.games, watch), trial.confidence);
    const std::array against_novice{matchup.strategy(0), make_heuristic(Heuristic::random)};
    measures.all.push_back(
        trial.win_rate("skill", std::make_shared<Matchup>(matchup.rules(), matchup.start(), against_novice)));
    return measures;
}

}  // namespace dicelab::gioul
