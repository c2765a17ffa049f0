#include "strategies/gioul/expert/match_table.h"

#include "strategies/gioul/expert/lookahead.h"

namespace dicelab::gioul {

MatchTable::MatchTable(const Chances& opening, int longest)
    : longest_(longest), chances_(std::size_t(longest) * longest) {
    const auto share = [](std::int32_t chance) { return static_cast<double>(chance) / Chances::kCertain; };
    for (int own = 1; own <= longest; ++own) {
        for (int other = 1; other <= longest; ++other) {
            for (const bool starts : {false, true}) {
                const Chances game = starts ? opening : opening.for_opponent();
                const double win = share(game.win);
                const double double_win = std::min(win, share(game.double_win));
                const double double_loss = std::min(1 - win, share(game.double_loss));
                chances_[place_of(own, other)][starts ? 1 : 0] =
                    double_win * chance(own - 2, other, true) + (win - double_win) * chance(own - 1, other, true) +
                    (1 - win - double_loss) * chance(own, other - 1, false) +
                    double_loss * chance(own, other - 2, false);
            }
        }
    }
}

double MatchTable::chance(int own, int other, bool starts) const {
    return own <= 0 ? 1 : other <= 0 ? 0 : chances_[place_of(own, other)][starts ? 1 : 0];
}

Stakes MatchTable::stakes(const MatchScore& score) const {
    // A long lead rounds to a chance of 1, so the differences are taken between the chances of the one who trails.
    if (score.points[0] > score.points[1]) {
        const Stakes theirs = stakes(score.seen_from(1));
        return {theirs.double_loss, theirs.double_win, 1 - theirs.single_loss - theirs.unit, theirs.unit};
    }
    const int own = score.to - score.points[0];
    const int other = score.to - score.points[1];
    const double win = chance(own - 1, other, true);
    const double loss = chance(own, other - 1, false);
    const double unit = std::max(win - loss, std::numeric_limits<double>::min());
    return {(chance(own - 2, other, true) - win) / unit, (loss - chance(own, other - 2, false)) / unit, loss, unit};
}

Stakes GoalStakes::at(const MatchScore& score) const {
    if (goal_ == Goal::points) return Stakes::of_points();
    if (goal_ == Goal::wins || score.to == 0) return Stakes::of_wins();
    const unsigned size = std::bit_ceil(static_cast<unsigned>(score.to));
    LazyTable& lazy = tables_[std::countr_zero(size)];
    std::call_once(lazy.once, [&] {
        const Position start = start_position(rules_);
        lazy.table.emplace(chances_of_roller(estimator_, rules_, start[0], start[1], 0, Stakes::of_wins()), size);
    });
    return lazy.table.value().stakes(score);
}

}  // namespace dicelab::gioul
