#include "strategies/gioul/exact/solution.h"

namespace dicelab::gioul {

Solution::Solution(const Rules& rules, Goal goal) : rules_(rules), goal_(goal) {
    require_small_game(rules, "optimal play");
    stages_.resize(last_stage(rules) + 1);
    for (std::uint32_t turn = last_stage(rules) + 1; turn-- > 0;)
        for_each_small_position(rules, [&](const Side& one, const Side& other) { solve(one, other, turn); });
}

void Solution::solve(const Side& one, const Side& other, std::uint32_t turn) {
    const auto equity_of = [&](const Play& play) { return best_ending(play, turn).equity; };
    const auto first = value_of_turn<Equity>(rules_, one, other, turn, equity_of);
    const auto second = value_of_turn<Equity>(rules_, other, one, turn, equity_of);
    const bool loops = turn == last_stage(rules_);
    stages_[turn].at(one, other) =
        loops ? close_loop(first, second) : first.moving + -after(turn).at(other, one) * first.stalls;
    stages_[turn].at(other, one) =
        loops ? close_loop(second, first) : second.moving + -after(turn).at(one, other) * second.stalls;
}

Solution::Best Solution::best_ending(const Play& play, std::uint32_t turn) const {
    Best best;
    Seen seen;
    search(play, turn, seen, best);
    return best;
}

void Solution::search(const Play& play, std::uint32_t turn, Seen& seen, Best& best) const {
    if (play.over()) {
        const Equity equity = equity_of_ending(play, turn);
        if (equity.worth > best.equity.worth) best = {equity, play.steps()};
        return;
    }
    for (const Step step : play.legal().list()) {
        // Nothing beats the best win that is to be had.
        if (best.equity.worth >= equity_of_win(play.theirs()).worth) return;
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

Equity Solution::equity_of_win(const Side& loser) const {
    const double points = points_against(loser);
    return {goal_ == Goal::wins ? 1 : points, 1, points - 1, 0};
}

Equity Solution::equity_of_ending(const Play& play, std::uint32_t turn) const {
    if (play.mine().finished()) return equity_of_win(play.theirs());
    if (play.passed()) return after(turn).at(play.mine(), play.theirs());
    return -best_ending(play.reply(turn), turn).equity;
}

}  // namespace dicelab::gioul
