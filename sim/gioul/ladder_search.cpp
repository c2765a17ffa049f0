#include "sim/gioul/ladder_search.h"

#include <utility>

#include "base/interrupt.h"
#include "sim/gioul/shares.h"

namespace dicelab::gioul {

LadderSearch::LadderSearch(Points open, Numbers numbers, int count, Guide& guide)
    : open_(open), first_(numbers.place()), end_(first_ + count), guide_(guide), capacity_(open, numbers, count) {}

bool LadderSearch::try_sources(const Side& mine, int place, Points allowed) {
    // Trying this many positions takes about as long as one table of shares.
    constexpr int kPatience = 300;
    throw_if_interrupted();
    const std::int64_t tried_before = tried_++;
    bool has_asked_shares = false;
    for (Points left = candidates(mine, place) & allowed; left != 0;) {
        if (tried_ - tried_before > kPatience && !std::exchange(has_asked_shares, true)) {
            if (const auto answer = ask_shares(mine, place)) return *answer;
        }
        const int source = (left & point(guide_[place])) != 0 ? guide_[place] : highest(left);
        // Steps by the same number give the same position in any order, so they go from the rear forwards.
        if (try_step(mine, place, source, points_up_to(source))) return true;
        left ^= point(source);
    }
    return false;
}

bool LadderSearch::try_step(Side mine, int place, int source, Points allowed) {
    mine.move({source, Numbers::ladder(place)[0]});
    const int next = place + 1;
    const bool plays = next == end_ || mine.finished() ||
                       (next % kRungLength == 0 ? try_next_rung(mine, next) : try_sources(mine, next, allowed));
    if (plays) guide_[place] = static_cast<std::uint8_t>(source);
    return plays;
}

/// Only between rungs can two lines of the search meet.
bool LadderSearch::try_next_rung(const Side& mine, int place) {
    // A failure that took fewer positions is quicker to find again than to note.
    constexpr int kWorthNoting = 8;
    const auto state = [&] { return mine.key() * kLadderLength + place; };
    if (!failed_.empty() && failed_.contains(state())) return false;
    const std::int64_t tried_before = tried_;
    if (can_play(mine, place)) return true;
    if (tried_ - tried_before >= kWorthNoting) failed_.insert(state());
    return false;
}

std::optional<bool> LadderSearch::ask_shares(const Side& mine, int place) const {
    if (mine.held() <= kHome) return std::nullopt;
    const Numbers numbers = Numbers::ladder(place);
    const int count = end_ - place;
    if (can_play_on_board(mine, open_, numbers, count)) return true;
    if (capacity_.may_bear_off(mine, count) && can_come_home(mine, open_, numbers, count)) return std::nullopt;
    return false;
}

}  // namespace dicelab::gioul
