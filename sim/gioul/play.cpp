#include "sim/gioul/play.h"

#include "sim/gioul/longest_play.h"

namespace dicelab::gioul {
namespace {

/// Returns the sources of `first` after which `second` can be played too, or the game is won.
Points sources_that_complete(const Side& mine, Points open, int first, int second) {
    const Points candidates = sources(mine.held(), open, first);
    const Points second_moves = mine.held() & open << second;
    // One step cannot take away two checkers that could each play the second number.
    if ((second_moves & (mine.stacked() | (second_moves - 1))) != 0) return candidates;
    Points complete = 0;
    for (Points left = candidates; left != 0; left &= left - 1) {
        const Points held = mine.held_after({lowest(left), first});
        if (held == 0 || sources(held, open, second) != 0) complete |= point(lowest(left));
    }
    return complete;
}

}  // namespace

void Play::find_first_steps_of_pair() {
    const int high = numbers_[0];
    const int low = numbers_[1];
    legal_ = {sources_that_complete(mine_, open_, high, low), sources_that_complete(mine_, open_, low, high), high,
              low};
    if (over()) legal_.high_sources = sources(mine_.held(), open_, high);
    if (over()) legal_.low_sources = sources(mine_.held(), open_, low);
}

void Play::keep_longest_plays() {
    // A step never prevents another by the same number, so within one rung every choice plays as many.
    const auto choice_matters = [&](int count) { return numbers_[count - 1] != numbers_[0]; };
    if ((legal_.high_sources & (legal_.high_sources - 1)) == 0 || !choice_matters(numbers_.size())) return;
    if (unplayable_ < 0) unplayable_ = static_cast<std::int8_t>(numbers_.size() - longest_play(mine_, open_, numbers_));
    const int count = numbers_.size() - unplayable_;
    if (choice_matters(count)) legal_.high_sources = sources_that_play(mine_, open_, numbers_, count);
}

}  // namespace dicelab::gioul
