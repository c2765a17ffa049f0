#include "sim/gioul/turn.h"

#include "sim/gioul/game_loop.h"

namespace dicelab::gioul {
namespace {

void finish(Play& play, const Seats& seats, int seat, Coin& coin) {
    coin.hand_to(seat);
    if (!play.over()) seats[seat]->play(play, coin);
    assert(play.over());
}

}  // namespace

Turn play_turn(const Rules& rules, Position& position, int roller, Roll roll, const Seats& seats, Coin& coin) {
    const bool climbs = rules.ladder_applies(coin.turn());
    Play own(rules, position[roller], position[1 - roller], Numbers::of(roll, climbs), false);
    finish(own, seats, roller, coin);
    Turn turn{own.steps(), own.numbers(), own.handed_over(climbs), {}};
    position[roller] = own.mine();
    if (turn.passed.empty()) return turn;

    Play reply = own.reply(coin.turn());
    finish(reply, seats, 1 - roller, coin);
    turn.received_steps = reply.steps();
    position[1 - roller] = reply.mine();
    return turn;
}

Outcome outcome_of(const Position& position, std::uint32_t turns) {
    Outcome outcome{.winner = position[0].finished() ? 0 : 1, .turns = turns};
    outcome.points[outcome.winner] = points_against(position[1 - outcome.winner]);
    return outcome;
}

Outcome play_game(const Rules& rules, Position position, int starter, const Seats& seats, const GameKey& key,
                  const Occasion& occasion) {
    return play_turns(rules, position, starter, seats, key, occasion, [](const PlayedTurn& /*played*/) {}).value();
}

}  // namespace dicelab::gioul
