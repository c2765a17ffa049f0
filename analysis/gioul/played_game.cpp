#include "analysis/gioul/played_game.h"

#include "sim/gioul/game_loop.h"

namespace dicelab::gioul {

Outcome follow_game(const Matchup& matchup, const GameKey& key, int starter,
                    const std::function<void(const MadePlay&)>& on_play,
                    const std::function<void(const Position&)>& after_turn) {
    const Rules& rules = matchup.rules();
    const auto hear = [&](const PlayedTurn& played) {
        const auto& [number, roller, roll, turn, before, after] = played;
        const Numbers numbers = Numbers::of(roll, rules.ladder_applies(number));
        on_play({roller, number, roll, Play(rules, before[roller], before[1 - roller], numbers, false), turn.steps});
        if (!turn.passed.empty())
            on_play({1 - roller, number, roll, Play(rules, before[1 - roller], after[roller], turn.passed, true),
                     turn.received_steps});
        if (after_turn) after_turn(after);
    };
    return play_turns(rules, matchup.start(), starter, matchup.seats(), key, hear).value();
}

Play after_steps(Play play, const StepList& steps) {
    for (const Step step : steps) play.make(step);
    return play;
}

}  // namespace dicelab::gioul
