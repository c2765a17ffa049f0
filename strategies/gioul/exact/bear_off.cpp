#include "strategies/gioul/exact/bear_off.h"

#include <limits>

#include "base/interrupt.h"
#include "base/text.h"
#include "sim/gioul/notation.h"

namespace dicelab::gioul {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

/// kFewer[k][n] says in how many ways fewer than n checkers can stand on k points.
constexpr auto kFewer = [] {
    std::array<std::array<int, kMostCheckers + 1>, kHomePoints + 1> ways{};
    for (int n = 1; n <= kMostCheckers; ++n) {
        ways[0][n] = 1;
        for (int k = 1; k <= kHomePoints; ++k) ways[k][n] = ways[k][n - 1] + ways[k - 1][n];
    }
    return ways;
}();

/// Visits, by rising index, every way to put `checkers` more on the points from `p` up.
template <class Visit>
void for_each_spread(Side side, int p, int checkers, Visit& visit) {
    if (p == kHomePoints) {
        side.place(p, checkers);
        return visit(side);
    }
    for (int here = checkers; here >= 0; --here) {
        Side next = side;
        next.place(p, here);
        for_each_spread(next, p + 1, checkers - here, visit);
    }
}

}  // namespace

int home_index(const Side& side) {
    assert(side.held() <= kHome);
    int index = 0;
    int from_here_up = 0;
    for (int p = kHomePoints; p >= 1; --p) {
        from_here_up += side[p];
        index += kFewer[kHomePoints + 1 - p][from_here_up];
    }
    return index;
}

BearOffTable::BearOffTable(bool climbs, const BearOffTable* later) : climbs_(climbs), entries_(kHomePositions) {
    const auto visit = [&](const Side& side) { solve(side, later); };
    for (int checkers = 1; checkers <= kMostCheckers; ++checkers) {
        throw_if_interrupted();
        for_each_spread(Side(kMostCheckers), 1, checkers, visit);
    }
}

/// Unopposed, every number can be played until the last checker is off, whose entry is all zeros.
void BearOffTable::solve(const Side& side, const BearOffTable* later) {
    Entry& entry = entries_[home_index(side)];
    entry.with_number.fill(kNever);
    entry.at_place.fill(kNever);
    std::array<std::array<double, 6>, 6> in_order{};
    for (int number = 1; number <= 6; ++number) {
        auto& then = in_order[number - 1];
        then.fill(kNever);
        for (Points left = sources(side.held(), kBoard, number); left != 0; left &= left - 1) {
            Side moved = side;
            moved.move({lowest(left), number});
            const Entry& next = entries_[home_index(moved)];
            entry.with_number[number - 1] = std::min(entry.with_number[number - 1], next.after_play);
            for (int second = 0; second < 6; ++second) then[second] = std::min(then[second], next.with_number[second]);
            const int end = climbs_ ? kLadderLength : kRungLength * number;
            for (int place = kRungLength * (number - 1); place < kRungLength * number; ++place) {
                const double rest = place + 1 == end ? next.after_play : next.at_place[place + 1];
                entry.at_place[place] = std::min(entry.at_place[place], rest);
            }
        }
    }
    double total = 0;
    for (const Roll roll : kRolls) {
        const int high = roll.first - 1;
        const int low = roll.second - 1;
        total += ways_to_roll(roll) * (roll.is_double() ? entry.at_place[Numbers::of(roll, climbs_).place()]
                                                        : std::min(in_order[high][low], in_order[low][high]));
    }
    entry.mean_rolls = 1 + total / 36;
    entry.after_play = later != nullptr ? later->mean_rolls(side) : entry.mean_rolls;
}

Step BearOffTable::best_step(const Play& play) const {
    Step best;
    double fewest = kNever;
    for (const Step step : play.legal().list()) {
        Side moved = play.mine();
        moved.move(step);
        const Entry& next = entries_[home_index(moved)];
        const Numbers left = play.numbers().after_playing(step.number);
        const double rolls = left.empty()         ? next.after_play
                             : left.from_double() ? next.at_place[left.place()]
                                                  : next.with_number[left[0] - 1];
        if (rolls < fewest) {
            fewest = rolls;
            best = step;
        }
    }
    return best;
}

const BearOffTable& bear_off_table(bool climbs) {
    if (climbs) {
        static const BearOffTable ladder(true);
        return ladder;
    }
    static const BearOffTable plain(false);
    return plain;
}

double mean_rolls_to_bear_off(const Rules& rules, const Side& side) {
    if (side.held() > kHome) {
        throw InputError("{} has a checker on point {}, outside home; the bear-off table takes points 1 to 6",
                         quote(to_text(side)), highest(side.held()));
    }
    const int plain_rolls = (rules.plain_turns() + 1) / 2;
    // A roll has two steps or ends the game, and a step gains a pip, so a later ladder never comes.
    if (!rules.ladder || 2 * plain_rolls >= side.pips()) return bear_off_table(false).mean_rolls(side);
    if (plain_rolls == 0) return bear_off_table(true).mean_rolls(side);
    BearOffTable table(false, &bear_off_table(true));
    for (int roll = 1; roll < plain_rolls; ++roll) table = BearOffTable(false, &table);
    return table.mean_rolls(side);
}

}  // namespace dicelab::gioul
