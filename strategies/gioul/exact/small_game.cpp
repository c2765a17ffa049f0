#include "strategies/gioul/exact/small_game.h"

#include "base/interrupt.h"
#include "base/parallel.h"

namespace dicelab::gioul {
namespace {

std::vector<Side> unfinished_sides(int checkers) {
    std::vector<Side> sides;
    for (int rear = 1; rear <= kPoints; ++rear) {
        for (int front = 0; front <= (checkers == 2 ? rear : 0); ++front) {
            Side& side = sides.emplace_back(checkers);
            side.place(rear, 1);
            if (front > 0) side.place(front, 1);
        }
    }
    return sides;
}

}  // namespace

void require_small_game(const Rules& rules, std::string_view what) {
    if (rules.checkers <= kMostSolvedCheckers) return;
    throw InputError(
        "{} is out of reach with {} checkers a side: there are too many positions. Give --rule checkers=1 or "
        "checkers=2; in the full game 'expert' is the strongest player",
        what, rules.checkers);
}

void for_each_small_position(const Rules& rules, const std::function<void(const Side&, const Side&)>& visit) {
    const std::vector<Side> sides = unfinished_sides(rules.checkers);
    std::array<std::vector<std::pair<const Side*, const Side*>>, 2 * kMostSolvedCheckers * kPoints + 1> by_pips;
    for (auto one = sides.begin(); one != sides.end(); ++one) {
        for (auto other = one; other != sides.end(); ++other) {
            if ((one->held() & ~open_points(*other, rules.direction)) != 0) continue;
            by_pips[one->pips() + other->pips()].emplace_back(&*one, &*other);
        }
    }
    Phase phase("solving", by_pips.size());
    for (std::size_t pips = 0; pips < by_pips.size(); ++pips) {
        phase.at(static_cast<double>(pips));
        for_each_index(0, by_pips[pips].size(), [&](std::size_t i) {
            throw_if_interrupted();
            visit(*by_pips[pips][i].first, *by_pips[pips][i].second);
        });
    }
}

}  // namespace dicelab::gioul
