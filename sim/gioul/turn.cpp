#include "sim/gioul/turn.h"

#include "sim/interrupt.h"

namespace dicelab::gioul {
namespace {

Play play_numbers(const Rules& rules, Position& position, int seat, Numbers numbers, bool passed, const Seats& seats,
                  Coin& coin) {
    Play play(rules, position[seat], position[1 - seat], numbers, passed);
    if (!play.over()) seats[seat]->play(play, coin);
    assert(play.over());
    position[seat] = play.mine();
    return play;
}

}  // namespace

Turn play_turn(const Rules& rules, Position& position, int roller, Roll roll, const Seats& seats, Coin& coin) {
    const bool climbs = rules.ladder_applies(coin.turn());
    const Play own = play_numbers(rules, position, roller, Numbers::of(roll, climbs), false, seats, coin);
    Turn turn{own.steps(), own.numbers(), own.handed_over(climbs), {}};
    if (!turn.passed.empty()) {
        turn.received_steps = play_numbers(rules, position, 1 - roller, turn.passed, true, seats, coin).steps();
    }
    return turn;
}

Outcome outcome_of(const Position& position, std::uint32_t turns) {
    Outcome outcome{.winner = position[0].finished() ? 0 : 1, .turns = turns};
    outcome.points[outcome.winner] = points_against(position[1 - outcome.winner]);
    return outcome;
}

Outcome play_game(const Rules& rules, Position position, int starter, const Seats& seats, const GameKey& key) {
    Stream dice(key, Purpose::dice);
    Coin coin(key);
    for (std::uint32_t turn = 0; turn < kMostTurns; ++turn) {
        throw_if_interrupted();
        coin.start_turn(turn);
        const int roller = static_cast<int>((starter + turn) % 2);
        play_turn(rules, position, roller, Roll::from_word(dice.word(turn)), seats, coin);
        if (game_over(position)) return outcome_of(position, turn + 1);
    }
    throw_endless_game();
}

}  // namespace dicelab::gioul
