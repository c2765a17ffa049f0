#include "analysis/gioul/played_game.h"

#include "sim/interrupt.h"

namespace dicelab::gioul {

Outcome follow_game(const Matchup& matchup, const GameKey& key, int starter,
                    const std::function<void(const MadePlay&)>& on_play,
                    const std::function<void(const Position&)>& after_turn) {
    const Rules& rules = matchup.rules();
    Position position = matchup.start();
    Stream dice(key, Purpose::dice);
    Coin coin(key);
    for (std::uint32_t number = 0; number < kMostTurns; ++number) {
        throw_if_interrupted();
        coin.start_turn(number);
        const int roller = static_cast<int>((starter + number) % 2);
        const Roll roll = Roll::from_word(dice.word(number));
        const Position before = position;
        const Turn turn = play_turn(rules, position, roller, roll, matchup.seats(), coin);
        on_play(
            {roller, number, roll,
             Play(rules, before[roller], before[1 - roller], Numbers::of(roll, rules.ladder_applies(number)), false),
             turn.steps});
        if (!turn.passed.empty())
            on_play({1 - roller, number, roll, Play(rules, before[1 - roller], position[roller], turn.passed, true),
                     turn.received_steps});
        if (after_turn) after_turn(position);
        if (game_over(position)) return outcome_of(position, number + 1);
    }
    throw_endless_game();
}

Play after_steps(Play play, const StepList& steps) {
    for (const Step step : steps) play.make(step);
    return play;
}

}  // namespace dicelab::gioul
