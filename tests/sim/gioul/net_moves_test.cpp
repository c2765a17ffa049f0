#include "sim/gioul/net_moves.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "sim/gioul/written_play.h"

namespace dicelab::gioul {
namespace {

/// Plays at random, and returns one move for each checker that moved, in no useful order.
std::string play_and_write_net_moves(Play& play, std::mt19937& chance) {
    std::vector<WrittenMove> moves;
    while (!play.over()) {
        const Side before = play.mine();
        const Step step = play.legal().list()[static_cast<int>(chance() % play.legal().size())];
        play.make(step);
        const auto is_there = [&](WrittenMove move) { return move.to == step.from; };
        if (static_cast<int>(chance() % before[step.from]) < std::ranges::count_if(moves, is_there)) {
            std::ranges::find_if(moves, is_there)->to = step.to();
        } else {
            moves.push_back({step.from, step.to()});
        }
        std::shuffle(moves.begin(), moves.end(), chance);
    }
    std::string text;
    for (const WrittenMove move : moves) text += move.text() + " ";
    return text;
}

/// Returns the play at its end, once it has been written and read again.
Play expect_read_back(const Play& start, std::mt19937& chance) {
    Play played = start;
    const std::string text = play_and_write_net_moves(played, chance);
    const Play read = whole_play_as_written(start, text);
    EXPECT_EQ(read.mine(), played.mine()) << text;
    return played;
}

TEST(NetMoves, AreReadInEveryPlayOfRandomGames) {
    std::mt19937 chance(1);
    for (const Rules& rules : {Rules{}, Rules{.receiver_skips = true}, Rules{.plays_most = true},
                               Rules{.receiver_skips = true, .direction = Direction::same}}) {
        for (int game = 0; game < 50; ++game) {
            auto [mine, theirs] = start_position(rules);
            for (; !mine.finished() && !theirs.finished(); std::swap(mine, theirs)) {
                const Numbers numbers = Numbers::of(Roll::from_word(chance()), true);
                const Play play = expect_read_back({rules, mine, theirs, numbers, false}, chance);
                mine = play.mine();
                theirs = expect_read_back(play.reply(0), chance).mine();
            }
        }
    }
}

TEST(NetMoves, MayBeAPartOfAPlay) {
    const Rules rules;
    const Side side = Side::start(rules.checkers);
    const Play start(rules, side, side, Numbers::of({1, 1}, true), false);
    const std::vector<WrittenMove> moves{{24, 19}, {24, 21}};
    EXPECT_EQ(play_net_moves(start, moves).value_or(start).numbers(), Numbers::ladder(6));
    EXPECT_FALSE(play_net_moves(start, std::span(moves).first(1)));
}

}  // namespace
}  // namespace dicelab::gioul
