#include "strategies/gioul/expert/rollout.h"

#include "base/interrupt.h"
#include "sim/gioul/turn.h"

namespace dicelab::gioul {

PlayedOut roll_out(const Play& ending, std::uint32_t turn_of_ending, const MatchScore& match, const Strategy& player,
                   const Estimator* judge_of_luck, const GameKey& key) {
    const Rules& rules = ending.rules();
    Stream dice(key, Purpose::dice);
    Coin coin(key, {.match = match});
    Play reply = ending.reply(turn_of_ending);
    coin.start_turn(turn_of_ending);
    coin.hand_to(1);
    if (!reply.over()) player.play(reply, coin);
    Position position{ending.mine(), reply.mine()};

    Chances luck;
    // The player rolls in the even places. Passed numbers are no roll, so after them place 0 is still to come.
    for (std::uint32_t place = ending.passed() ? 0 : 1, turn = turn_of_ending + 1; !game_over(position);
         ++place, ++turn) {
        throw_if_interrupted();
        const int roller = static_cast<int>(place % 2);
        const Roll roll = Roll::from_word(dice.word(place));
        if (judge_of_luck != nullptr) {
            const Chances gain = judge_of_luck->luck(rules, position[roller], position[1 - roller], roll, turn);
            luck = luck + (roller == 0 ? gain : Chances{-gain.win, gain.double_loss, gain.double_win});
        }
        coin.start_turn(turn);
        play_turn(rules, position, roller, roll, {&player, &player}, coin);
    }
    if (position[0].finished()) return {Chances::of_win(points_against(position[1])), luck};
    return {Chances::of_win(points_against(position[0])).for_opponent(), luck};
}

}  // namespace dicelab::gioul
