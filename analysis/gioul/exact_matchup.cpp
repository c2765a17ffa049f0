#include "analysis/gioul/exact_matchup.h"

#include <algorithm>

#include "base/errors.h"
#include "sim/gioul/ending_search.h"
#include "strategies/gioul/exact/small_game.h"

namespace dicelab::gioul {
namespace {

constexpr std::uint64_t kTurnsProbed = 31;

/// A stage has a table for each seat that may be the one to roll.
using Stage = std::array<SmallTable<Prospects>, 2>;

/// Calls `visit(ending, chance)` for the ways in which random steps end a play. Orders of steps that meet are merged.
template <class Visit>
void for_each_random_ending(const Play& play, Visit visit) {
    std::vector<std::pair<Play, double>> reached{{play, 1}};
    std::vector<std::pair<Play, double>> next;
    for (; !reached.empty(); reached.swap(next), next.clear()) {
        for (const auto& [current, chance] : reached) {
            if (current.over()) visit(current, chance);
            for (const Step step : current.legal().list()) {
                Play after = current;
                after.make(step);
                auto same = std::find_if(next.begin(), next.end(),
                                         [&](const auto& other) { return end_alike(other.first, after); });
                if (same == next.end()) same = next.insert(same, {after, 0});
                same->second += chance / current.legal().size();
            }
        }
    }
}

[[noreturn]] void refuse_erratic(int seat) {
    throw InputError(
        "player {} does not always play the same steps in the same position, so its results cannot be worked "
        "out. Of such strategies only 'random' can be solved; use 'dicelab run' for the others",
        seat + 1);
}

/// Fills in one stage. In the last, `later` is that stage itself.
class StageSolver {
  public:
    StageSolver(const Rules& rules, const Seats& seats, std::uint32_t turn, Stage& stage, const Stage& later)
        : rules_(rules), seats_(seats), turn_(turn), stage_(stage), later_(later) {}

    /// `one` is the side of seat 0.
    void solve(const Side& one, const Side& other) const {
        const TurnValue<Prospects> first = turn_of(0, one, other);
        const TurnValue<Prospects> second = turn_of(1, other, one);
        const bool loops = &stage_ == &later_;
        stage_[0].at(one, other) =
            loops ? close_loop(first, second) : first.moving + -later_[1].at(other, one) * first.stalls;
        stage_[1].at(other, one) =
            loops ? close_loop(second, first) : second.moving + -later_[0].at(one, other) * second.stalls;
    }

  private:
    TurnValue<Prospects> turn_of(int seat, const Side& roller, const Side& other) const {
        auto value = value_of_turn<Prospects>(rules_, roller, other, turn_,
                                              [&](const Play& play) { return value_of_play(seat, play); });
        value.moving.turns += 1;
        return value;
    }

    Prospects value_of_play(int seat, const Play& play) const {
        if (play.over()) return value_of_ending(seat, play);
        if (!seats_[seat]->is_uniform()) return value_of_ending(seat, chosen_ending(seat, play));
        Prospects total;
        for_each_random_ending(
            play, [&](const Play& ending, double chance) { total = total + value_of_ending(seat, ending) * chance; });
        return total;
    }

    Prospects value_of_ending(int seat, const Play& play) const {
        if (play.mine().finished()) return {.win = 1, .double_win = points_against(play.theirs()) - 1.0};
        if (play.passed()) return later_[seat].at(play.mine(), play.theirs());
        return -value_of_play(1 - seat, play.reply(turn_));
    }

    /// A strategy that declares nothing is asked again with other coins, which shows one that tosses them. One checker
    /// has so few choices that each is probed more often.
    Play chosen_ending(int seat, const Play& play) const {
        const Play ending = play_with_coin(seat, play, 0);
        if (seats_[seat]->solvable() == Solvable::yes) return ending;
        const std::uint64_t probes = rules_.checkers == 1 ? 16 : 1;
        const std::uint64_t position = small_side_index(play.mine()) * kSmallSides + small_side_index(play.theirs());
        for (std::uint64_t probe = 1; probe <= probes; ++probe) {
            const Play again = play_with_coin(seat, play, position * probes + probe);
            if (!end_alike(again, ending)) refuse_erratic(seat);
        }
        return ending;
    }

    Play play_with_coin(int seat, Play play, std::uint64_t set) const {
        // The last stage stands for all later turns, so the probes show a strategy that counts those too.
        const int later = turn_ == last_stage(rules_) ? static_cast<int>(set % kTurnsProbed) : 0;
        Coin coin({.set = set}, {rules_.first_turn() + later});
        coin.start_turn(turn_);
        seats_[seat]->play(play, coin);
        return play;
    }

    const Rules& rules_;
    const Seats& seats_;
    std::uint32_t turn_;
    Stage& stage_;
    const Stage& later_;
};

}  // namespace

std::array<Prospects, 2> solve_matchup(const Rules& rules, const Position& start, const Seats& seats) {
    require_small_game(rules, "an exact result");
    for (const int seat : {0, 1}) {
        if (seats[seat]->solvable() == Solvable::no) refuse_erratic(seat);
    }
    Stage stage;
    Stage later;
    for (std::uint32_t turn = last_stage(rules) + 1; turn-- > 0; std::swap(stage, later)) {
        const StageSolver solver(rules, seats, turn, stage, turn == last_stage(rules) ? stage : later);
        for_each_small_position(rules, [&](const Side& one, const Side& other) {
            solver.solve(one, other);
            if (one != other) solver.solve(other, one);
        });
    }
    return {later[0].at(start[0], start[1]), -later[1].at(start[1], start[0])};
}

}  // namespace dicelab::gioul
