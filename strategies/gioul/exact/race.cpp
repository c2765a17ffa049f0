// Once all checkers are home the table knows the best steps, so the search is over the ways to get there. For each
// count of numbers it shares those out among the checkers. Nothing blocks, so their order is free, and the largest are
// given out first: they fit in few ways without waste, and the small ones then fill what is left.
#include "strategies/gioul/exact/race.h"

#include <limits>

#include "base/interrupt.h"
#include "sim/gioul/key_set.h"
#include "strategies/gioul/exact/bear_off.h"

namespace dicelab::gioul {
namespace {

/// The search of one count stops after so many steps, once it has found a way home. That keeps the rare long search
/// to milliseconds, and the best way is nearly always among the first.
constexpr int kMostSteps = 10'000;

int pips_from_home(const Side& side) {
    int pips = 0;
    for (Points left = side.held() & ~kHome; left != 0; left &= left - 1)
        pips += side[lowest(left)] * (lowest(left) - kHomePoints);
    return pips;
}

class HomeSearch {
  public:
    HomeSearch(const Play& play, const BearOffTable& table) : play_(play), numbers_(play.numbers()), table_(table) {}

    /// Returns the play up to the step that brings the last checker home, if it can.
    std::optional<Play> find() {
        const Side& side = play_.mine();
        const int checkers = play_.rules().checkers - side.borne_off();
        int spare_pips = -pips_from_home(side);
        // To come home later than need be can fill the points better, so every count is tried that might gain.
        for (count_ = 1; count_ <= numbers_.size(); ++count_) {
            spare_pips += numbers_[count_ - 1];
            if (spare_pips < 0) continue;
            if (least_rolls(checkers - (numbers_.size() - count_)) >= best_rolls_) break;
            seen_ = {};
            steps_tried_ = 0;
            give_out(side, count_, spare_pips, kBoard & ~kHome);
        }
        return best_count_ > 0 ? std::optional(in_order()) : std::nullopt;
    }

  private:
    double least_rolls(int checkers) const {
        Side lowest_point(kMostCheckers);
        lowest_point.place(1, std::max(0, checkers));
        return table_.mean_rolls(lowest_point);
    }

    /// Returns whether `left` numbers of at most `number` are too few to bring the side home.
    static bool are_too_few(const Side& side, int left, int number) {
        for (Points outside = side.held() & ~kHome; outside != 0; outside &= outside - 1)
            left -= side[lowest(outside)] * ((lowest(outside) - kHomePoints - 1) / number + 1);
        return left < 0;
    }

    /// Gives out the first `left` numbers. Of their pips, `spare_pips` are not needed to come home.
    void give_out(const Side& side, int left, int spare_pips, Points allowed) {
        if (left == 0) return judge(side);
        const int number = numbers_[left - 1];
        if (are_too_few(side, left, number)) return;
        if (allowed == kBoard) {
            throw_if_interrupted();
            if (!seen_.insert(side.key())) return;
        }
        for (Points from = side.held() & allowed & ~points_up_to(number); from != 0; from ^= point(highest(from))) {
            const Step step(highest(from), number);
            const int waste = std::clamp(kHomePoints - step.to(), 0, number);
            if (waste > spare_pips || (++steps_tried_ > kMostSteps && best_count_ > 0)) return;
            Side moved = side;
            moved.move(step);
            sources_[left - 1] = step.from;
            // The last number goes to a checker outside, and the rest of a rung from the rear forwards.
            const bool is_same_rung = left > 1 && left < count_ && numbers_[left - 2] == number;
            give_out(moved, left - 1, spare_pips - waste, is_same_rung ? points_up_to(step.from) : kBoard);
        }
    }

    void judge(const Side& side) {
        const double rolls = count_ == numbers_.size() ? table_.mean_rolls(side)
                                                       : table_.mean_rolls_after(side, numbers_.place() + count_);
        if (rolls >= best_rolls_) return;
        best_rolls_ = rolls;
        best_count_ = count_;
        best_sources_ = sources_;
    }

    /// Gives each checker the numbers that it had in the search, but in the order of the ladder.
    Play in_order() const {
        std::array<int, kMostCheckers> starts{};
        auto* next = starts.begin();
        for (int p = 1; p <= kPoints; ++p) next = std::fill_n(next, play_.mine()[p], p);
        std::array<int, kMostCheckers> points = starts;
        std::array<std::size_t, kLadderLength> movers{};
        for (int i = best_count_; i-- > 0;) {
            movers[i] = std::find(points.begin(), points.end(), best_sources_[i]) - points.begin();
            points[movers[i]] -= numbers_[i];
        }
        Play play = play_;
        for (int i = 0; i < best_count_; ++i) {
            play.make({starts[movers[i]], numbers_[i]});
            starts[movers[i]] -= numbers_[i];
        }
        return play;
    }

    const Play& play_;
    Numbers numbers_;
    const BearOffTable& table_;
    int count_ = 0;  // So many numbers are being given out.
    int steps_tried_ = 0;
    KeySet seen_;
    std::array<std::uint8_t, kLadderLength> sources_{};
    double best_rolls_ = std::numeric_limits<double>::infinity();
    int best_count_ = 0;
    std::array<std::uint8_t, kLadderLength> best_sources_{};
};

}  // namespace

bool is_race(const Play& play) { return !can_block(play.mine(), play.theirs(), play.rules().direction); }

std::optional<Play> fastest_race(const Play& play, bool climbs) {
    const bool is_home = play.mine().held() <= kHome;
    if (!is_home && !play.numbers().from_double()) return std::nullopt;
    const BearOffTable& table = bear_off_table(climbs);
    std::optional<Play> best = is_home ? play : HomeSearch(play, table).find();
    while (best && !best->over()) best->make(table.best_step(*best));
    return best;
}

}  // namespace dicelab::gioul
