#include "analysis/gioul/rollout.h"

#include "base/interrupt.h"
#include "sim/gioul/turn.h"

namespace dicelab::gioul {

Rollout roll_out(const Play& ending, const Strategy& player, const Evaluator* judge_of_luck, const GameKey& key) {
    const Rules& rules = ending.rules();
    Stream dice(key, Purpose::dice);
    Coin coin(key);
    Play reply = ending.reply(0);
    if (!reply.over()) player.play(reply, coin);
    Position position{ending.mine(), reply.mine()};

    // Passed numbers are no roll, so after them the player still has turn 0 to come.
    Chances luck;
    for (std::uint32_t turn = ending.passed() ? 0 : 1; !game_over(position); ++turn) {
        throw_if_interrupted();
        const int roller = static_cast<int>(turn % 2);
        const Roll roll = Roll::from_word(dice.word(turn));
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
