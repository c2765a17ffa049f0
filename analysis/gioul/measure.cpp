#include "analysis/gioul/measure.h"

#include "base/interrupt.h"
#include "sim/gioul/state.h"
#include "strategies/gioul/heuristics.h"

namespace dicelab::gioul {

Measures measure_game(const Matchup& matchup, const Trial& trial) {
    const auto pips = [](const Position& position) { return std::array{position[0].pips(), position[1].pips()}; };
    const auto watch = [&](std::uint64_t set, Observer& observer, Observations& sums) {
        State state(matchup.rules(), matchup.start(), 0);
        observer.begin(pips(state.board()), -1);
        int decisions = 0;
        while (state.next() != State::Next::nothing) {
            throw_if_interrupted();
            for (const std::uint32_t move : matchup.next_moves(state, {trial.seed, set})) {
                decisions += state.next() == State::Next::choice && state.move_count() > 1 ? 1 : 0;
                state.apply(move);
            }
            if (state.next() != State::Next::choice) observer.look_at(pips(state.board()));
        }
        observer.end(state.outcome(), pips(state.board()), false);
        sums.add_moves(static_cast<int>(state.turns_played()), decisions);
    };
    Measures measures =
        trial.wants_games_watched() ? measures_of(observe_games(2, trial.games, watch), trial) : Measures{};
    if (!trial.wants("skill")) return measures;
    const std::array against_novice{matchup.strategy(0), make_heuristic(Heuristic::random)};
    measures.all.push_back(
        trial.win_rate("skill", std::make_shared<Matchup>(matchup.rules(), matchup.start(), against_novice)));
    return measures;
}

}  // namespace dicelab::gioul
