#include "sim/gioul/longest_play.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <map>
#include <random>
#include <set>

#include "sim/gioul/capacity.h"
#include "sim/gioul/endings.h"
#include "sim/gioul/greedy_plays.h"
#include "sim/gioul/notation.h"
#include "sim/gioul/shares.h"
#include "tests/support/gioul_generators.h"

namespace dicelab::gioul {
namespace {

/// By the count of unused numbers.
std::map<int, std::set<std::string>> endings_of(const Rules& rules, const Position& position, Numbers numbers,
                                                bool passed) {
    std::map<int, std::set<std::string>> endings;
    for_each_ending(Play(rules, position[0], position[1], numbers, passed),
                    [&](const Play& ending) { endings[ending.numbers().size()].insert(to_text(ending.mine())); });
    return endings;
}

TEST(StrictLadder, LeavesOneEndingOfTwentySix) {
    const Position position = parse_position(
        "21:1 20:1 19:1 18:1 17:1 16:2 15:1 14:1 13:1 12:2 11:3/24:1 23:1 22:1 21:2 20:4 19:2 18:1 17:1 16:1 15:1", {});
    for (const bool most : {false, true}) {
        const Rules rules{.plays_most = most};
        EXPECT_EQ(
            for_each_ending(Play(rules, position[0], position[1], Numbers::of({5, 5}, true), false), [](auto&) {}),
            most ? 1U : 26U);
    }
}

RC_GTEST_PROP(StrictLadder, KeepsExactlyTheFreeEndingsThatPlayMost, ()) {
    Rules rules = any_rules();
    const Position position = any_position(rules);
    const int checkers = rules.checkers - position[0].borne_off();
    // Long ladders for few checkers and short ones for many, so that listing every free ending stays quick.
    const int place = any_number(checkers <= 5 ? 0 : checkers <= 8 ? 8 : 14, kLadderLength - 1);
    const Numbers numbers =
        Numbers::ladder(place, rules.ladder ? kLadderLength : (place / kRungLength + 1) * kRungLength);
    const bool passed = any_number(0, 1) == 1;
    auto expected = endings_of(rules, position, numbers, passed);
    if (!(passed && rules.receiver_skips)) expected.erase(std::next(expected.begin()), expected.end());
    rules.plays_most = true;
    RC_ASSERT(endings_of(rules, position, numbers, passed) == expected);
}

/// The longest plays by trying every step.
class BruteForce {
  public:
    explicit BruteForce(Points open) : open_(open) {}

    int longest(const Side& mine, Numbers numbers) {
        if (numbers.empty() || mine.finished()) return numbers.size();
        const auto [known, is_new] = known_.try_emplace({mine.key(), numbers.size()}, 0);
        if (!is_new) return known->second;
        int& most = known->second;
        for (Points left = sources(mine.held(), open_, numbers[0]); left != 0 && most < numbers.size();) {
            most = std::max(most, longest_from(mine, highest(left), numbers));
            left ^= point(highest(left));
        }
        return most;
    }

    Points sources_that_play(const Side& mine, Numbers numbers, int count) {
        Points found = 0;
        for (Points left = sources(mine.held(), open_, numbers[0]); left != 0; left &= left - 1) {
            if (longest_from(mine, lowest(left), numbers) >= count) found |= point(lowest(left));
        }
        return found;
    }

  private:
    int longest_from(Side mine, int source, Numbers numbers) {
        mine.move({source, numbers[0]});
        return 1 + longest(mine, numbers.after_playing(numbers[0]));
    }

    Points open_;
    std::map<std::pair<std::uint64_t, int>, int> known_;
};

struct Ladder {
    Side mine;
    Points open = kBoard;
    Numbers numbers;
};

/// Often near home and much blocked. It is short if there are many checkers, so that brute force stays quick.
Ladder seeded_ladder(std::mt19937& random) {
    const auto pick = [&](int least, int most) { return least + static_cast<int>(random() % (most - least + 1)); };
    const int checkers = pick(1, kMostCheckers);
    Ladder ladder{Side(checkers), kBoard, Numbers::ladder(pick(checkers <= 5 ? 0 : checkers <= 9 ? 7 : 11, 22))};
    const int reach = pick(0, 1) == 0 ? pick(4, 12) : kPoints;
    for (int i = 0; i < checkers; ++i) ladder.mine.place(pick(1, reach), 1);
    for (int i = pick(0, 24); i > 0; --i) ladder.open &= ~point(pick(1, kPoints)) | ladder.mine.held();
    return ladder;
}

/// Each shortcut may fail to settle a question, but must not settle it wrongly.
void expect_sound_shortcuts(const Ladder& ladder, int count, Points expected) {
    const auto& [mine, open, numbers] = ladder;
    const Points all = sources(mine.held(), open, numbers[0]);
    const GreedyPlays greedy(mine, open, numbers, count);
    EXPECT_EQ((greedy.saving_for(5, all) | greedy.following({}, all)) & ~expected, 0U);
    const Capacity capacity(open, numbers, count);
    EXPECT_EQ(expected & ~capacity.sources_that_may_play(mine, count), 0U);
    const bool on_board = can_play_on_board(mine, open, numbers, count);
    const bool bears_off = capacity.may_bear_off(mine, count) && can_come_home(mine, open, numbers, count);
    EXPECT_TRUE(expected != 0 ? on_board || bears_off : !on_board);
}

TEST(LongestPlay, AgreesWithBruteForceAtEachStep) {
    std::mt19937 random(1);
    for (int i = 0; i < 5000 && !HasFailure(); ++i) {
        Ladder ladder = seeded_ladder(random);
        auto& [mine, open, numbers] = ladder;
        BruteForce brute(open);
        int count = brute.longest(mine, numbers);
        SCOPED_TRACE(to_text(mine) + " with " + to_text(numbers) + ", open " + std::to_string(open));
        EXPECT_EQ(longest_play(mine, open, numbers), count);
        if (count < numbers.size()) expect_sound_shortcuts(ladder, count + 1, 0);
        for (; count > 0 && !mine.finished(); --count) {
            const Points expected = brute.sources_that_play(mine, numbers, count);
            EXPECT_EQ(sources_that_play(mine, open, numbers, count), expected);
            expect_sound_shortcuts(ladder, count, expected);
            mine.move({random() % 2 == 0 ? lowest(expected) : highest(expected), numbers[0]});
            numbers = numbers.after_playing(numbers[0]);
        }
    }
}

}  // namespace
}  // namespace dicelab::gioul
