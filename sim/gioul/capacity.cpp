#include "sim/gioul/capacity.h"

#include <bit>

namespace dicelab::gioul {

Capacity::Capacity(Points open, Numbers numbers, int count) : open_(open), last_number_(numbers[count - 1]) {
    rests_[0] = Rest();
    for (int left = 1; left <= count; ++left) add_number(numbers[count - left], rests_[left - 1], rests_[left]);
}

void Capacity::add_number(int number, const Rest& after, Rest& rest) const {
    rest.number = number;
    rest.pips = after.pips + number;
    rest.leads_home = kHome | after.leads_home | (after.leads_home & open_) << number;
    BySet gain;
    for (const int half : {0, 1}) {
        gain[half] = ((kSets[half] & rung_of(number)) != 0) & static_cast<std::int16_t>(number);
        rest.needed[half] = after.needed[half] + gain[half];
    }
    rest.most = after.most;
    for (Points movers = open_ & open_ << number; movers != 0; movers &= movers - 1) {
        const int p = lowest(movers);
        for (const int half : {0, 1}) {
            const Half waiting = after.most[p][half];
            const Half moving = after.most[p - number][half] + gain[half];
            rest.most[p][half] = waiting > moving ? waiting : moving;
        }
    }
}

int Capacity::most_left_within(int limit, const Side& mine, int left) const {
    if ((mine.held() & ~rests_[left].leads_home) != 0) return 0;
    int pips = rests_[left].pips;
    for (Points above = mine.held() & ~points_up_to(limit); above != 0; above &= above - 1) {
        const int p = lowest(above);
        pips -= mine[p] * (p - limit);
        left -= mine[p] * ((p - limit + 5) / 6);
    }
    if (left <= 0 || pips <= 0) return 0;
    while (rests_[left].pips > pips) --left;
    return left;
}

Capacity::Rungs Capacity::bearing_rungs(const Side& mine, int left) const {
    const int at_home = most_left_within(kHomePoints, mine, left);
    if (at_home == 0) return 0;
    int checkers = 0;
    for (int p = 1; p <= kPoints; ++p) checkers += mine[p];
    if (at_home >= checkers) return ~Rungs{0};
    Rungs rungs = 0;
    for (int number = rests_[at_home].number; number <= last_number_; ++number) {
        // A number whose own point is closed bears off only once every checker is below it.
        if ((open_ & point(number)) == 0) {
            const int below = most_left_within(number - 1, mine, left);
            if (below == 0 || rests_[below].number > number) continue;
        }
        rungs |= rung_of(number);
    }
    return rungs;
}

Points Capacity::sources_that_may_play(const Side& mine, int left) const {
    const int number = rests_[left].number;
    const Points all = sources(mine.held(), open_, number);
    if (all == 0 || mine.held() <= kHome) return all;
    const Rest& after = rests_[left - 1];
    BySet lacking = after.needed;
    for (Points held = mine.held(); held != 0; held &= held - 1) {
        const int p = lowest(held);
        for (const int half : {0, 1}) lacking[half] -= static_cast<std::int16_t>(mine[p]) * after.most[p][half];
    }
    const Rungs bearing = bearing_rungs(mine, left);
    Points found = 0;
    for (Points untried = all; untried != 0; untried &= untried - 1) {
        const int p = lowest(untried);
        Half falls_short{};
        for (const int half : {0, 1}) {
            const Half gained = after.most[p - number][half] - after.most[p][half];
            falls_short |= (lacking[half] > gained) & ((kSets[half] & bearing) == 0);
        }
        const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(falls_short);
        found |= Points{(words[0] | words[1]) == 0} << p;
    }
    return found;
}

}  // namespace dicelab::gioul
