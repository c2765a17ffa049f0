// Greedy plays settle most questions, and a search the rest. The questions of one play are about positions a step
// apart, so each thread keeps its last search and the play that it found. That affects only the time.
#include "sim/gioul/longest_play.h"

#include <memory>

#include "sim/gioul/ladder_search.h"

namespace dicelab::gioul {
namespace {

Guide& last_play_found() {
    thread_local Guide guide{};
    return guide;
}

/// Returns this thread's search for these numbers. It is valid until the next call.
LadderSearch& search_for(Points open, Numbers numbers, int count) {
    thread_local std::unique_ptr<LadderSearch> search;
    if (!search || !search->covers(open, numbers, count))
        search = std::make_unique<LadderSearch>(open, numbers, count, last_play_found());
    return *search;
}

/// Returns those of `sources` from which some greedy play succeeds. The high numbers are the likeliest to be blocked.
Points found_greedily(const GreedyPlays& greedy, Points sources) {
    Points left = sources ^ greedy.saving_for(6, sources);
    if (left != 0) left ^= greedy.following(last_play_found(), left);
    if (left != 0) left ^= greedy.saving_for(5, left);
    if (left != 0) left ^= greedy.saving_for(4, left);
    return sources ^ left;
}

bool can_play(const Side& mine, Points open, Numbers numbers, int count) {
    const GreedyPlays greedy(mine, open, numbers, count);
    const Points rearmost = std::bit_floor(sources(mine.held(), open, numbers[0]));
    return greedy.saving_for(6, rearmost) != 0 || greedy.saving_for(5, rearmost) != 0 ||
           search_for(open, numbers, count).can_play(mine, numbers.place());
}

}  // namespace

int longest_play(const Side& mine, Points open, Numbers numbers) {
    if (numbers.empty() || mine.finished() || can_play(mine, open, numbers, numbers.size())) return numbers.size();
    int possible = 0;
    for (int impossible = numbers.size(); impossible - possible > 1;) {
        const int count = (possible + impossible) / 2;
        if (can_play(mine, open, numbers, count)) {
            possible = count;
        } else {
            impossible = count;
        }
    }
    return possible;
}

Points sources_that_play(const Side& mine, Points open, Numbers numbers, int count) {
    const Points all = sources(mine.held(), open, numbers[0]);
    if (count <= 1) return all;
    const GreedyPlays greedy(mine, open, numbers, count);
    Points found = found_greedily(greedy, all);
    if (found == all) return all;
    LadderSearch& search = search_for(open, numbers, count);
    for (Points left = search.candidates(mine, numbers.place()) & ~found; left != 0; left &= ~found) {
        const int source = highest(left);
        left ^= point(source);
        if (search.can_play_from(mine, numbers.place(), source))
            found |= point(source) | greedy.following(last_play_found(), left);
    }
    return found;
}

}  // namespace dicelab::gioul
