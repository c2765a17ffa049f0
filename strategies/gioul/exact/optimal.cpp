#include "strategies/gioul/exact/optimal.h"

#include <bitset>
#include <limits>

#include "strategies/gioul/exact/small_game.h"

namespace dicelab::gioul {
namespace {

/// Values are wins minus losses, or net points, so the opponent's value is the negative.
class Optimal final : public Strategy {
  public:
    Optimal(const Rules& rules, Goal goal) : rules_(rules), goal_(goal), stages_(last_stage(rules) + 1) {
        for (std::uint32_t turn = last_stage(rules) + 1; turn-- > 0;) {
            for_each_small_position(rules, [&](const Side& one, const Side& other) { solve(one, other, turn); });
        }
    }

    void play(Play& play, Coin& coin) const override {
        const StepList steps = best_ending(play, coin.turn()).steps;
        while (!play.over()) play.make(steps[play.steps().size()]);
    }

    Solvable solvable() const override { return Solvable::yes; }

  private:
    struct Best {
        double value = -std::numeric_limits<double>::infinity();
        StepList steps;
    };

    /// By side and by how many numbers of a double are left.
    using Seen = std::bitset<kSmallSides*(kLadderLength + 1)>;

    const SmallTable<double>& after(std::uint32_t turn) const {
        return stages_[std::min(turn + 1, last_stage(rules_))];
    }

    void solve(const Side& one, const Side& other, std::uint32_t turn) {
        const auto value_of = [&](const Play& play) { return best_ending(play, turn).value; };
        const auto first = value_of_turn<double>(rules_, one, other, turn, value_of);
        const auto second = value_of_turn<double>(rules_, other, one, turn, value_of);
        const bool loops = turn == last_stage(rules_);
        stages_[turn].at(one, other) =
            loops ? close_loop(first, second) : first.moving - first.stalls * after(turn).at(other, one);
        stages_[turn].at(other, one) =
            loops ? close_loop(second, first) : second.moving - second.stalls * after(turn).at(one, other);
    }

    Best best_ending(const Play& play, std::uint32_t turn) const {
        Best best;
        Seen seen;
        search(play, turn, seen, best);
        return best;
    }

    /// Ties go as for `rear`. Nothing beats the best win that is to be had.
    void search(const Play& play, std::uint32_t turn, Seen& seen, Best& best) const {
        if (play.over()) {
            if (const double value = value_of_ending(play, turn); value > best.value) best = {value, play.steps()};
            return;
        }
        for (const Step step : play.legal().list()) {
            if (best.value >= value_of_win(play.theirs())) return;
            Play next = play;
            next.make(step);
            if (play.numbers().from_double()) {
                const std::size_t place = next.numbers().size() * kSmallSides + small_side_index(next.mine());
                if (seen[place]) continue;
                seen[place] = true;
            }
            search(next, turn, seen, best);
        }
    }

    double value_of_win(const Side& loser) const { return goal_ == Goal::wins ? 1 : points_against(loser); }

    double value_of_ending(const Play& play, std::uint32_t turn) const {
        if (play.mine().finished()) return value_of_win(play.theirs());
        if (play.passed()) return after(turn).at(play.mine(), play.theirs());
        return -best_ending(play.reply(turn), turn).value;
    }

    Rules rules_;
    Goal goal_;
    std::vector<SmallTable<double>> stages_;
};

}  // namespace

std::shared_ptr<const Strategy> make_optimal(const Rules& rules, Goal goal) {
    require_small_game(rules, "optimal play");
    return std::make_shared<Optimal>(rules, goal);
}

}  // namespace dicelab::gioul
