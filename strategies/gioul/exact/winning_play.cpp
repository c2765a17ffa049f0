#include "strategies/gioul/exact/winning_play.h"

#include "base/interrupt.h"
#include "sim/gioul/key_set.h"

namespace dicelab::gioul {
namespace {

/// Returns false only if these numbers of a double could not bear off the side even on an empty board.
bool may_win(const Side& side, Numbers numbers, int checkers) {
    // Each checker takes a number of its own to come off, and the numbers before those must bring all home.
    const int spare = numbers.size() - checkers;
    if (spare < 0) return false;
    int pips_from_home = 0;
    int steps_from_home = 0;
    for (Points left = side.held() & ~kHome; left != 0; left &= left - 1) {
        if (spare == 0) return false;
        const int distance = lowest(left) - kHomePoints;
        pips_from_home += side[lowest(left)] * distance;
        steps_from_home += side[lowest(left)] * ((distance - 1) / numbers[spare - 1] + 1);
    }
    if (steps_from_home > spare) return false;
    int next = 0;
    int pips = 0;
    for (; pips < pips_from_home || next < steps_from_home; pips += numbers[next++]) {
        if (next == spare) return false;
    }
    // A checker that comes off uses no more pips than its point. The least is lost if the lowest come off first.
    for (Points left = side.held(); left != 0; left &= left - 1) {
        for (int i = 0; i < side[lowest(left)]; ++i) pips += std::min(numbers[next++], lowest(left)) - lowest(left);
    }
    while (next < numbers.size()) pips += numbers[next++];
    return pips >= 0;
}

class WinSearch {
  public:
    /// Steps by the same number give the same position in any order, so they go from the rear forwards: the next comes
    /// from one of the `allowed` points.
    std::optional<Play> find(const Play& play, Points allowed) {
        const Numbers numbers = play.numbers();
        const int checkers = play.rules().checkers - play.mine().borne_off();
        if (checkers == 0) return play;
        if (numbers.from_double() && !may_win(play.mine(), numbers, checkers)) return std::nullopt;
        if (numbers.from_double() && allowed == kBoard && !is_new(play)) return std::nullopt;
        for (const Step step : play.legal().list()) {
            if ((allowed & point(step.from)) == 0) continue;
            Play later = play;
            later.make(step);
            const bool is_same_number = !later.over() && later.numbers()[0] == step.number;
            if (auto won = find(later, is_same_number ? points_up_to(step.from) : kBoard)) return won;
        }
        return std::nullopt;
    }

  private:
    bool is_new(const Play& play) {
        throw_if_interrupted();
        return tried_.insert(play.mine().key() * kLadderLength + play.numbers().place());
    }

    KeySet tried_;
};

}  // namespace

std::optional<Play> winning_play(const Play& play) {
    if (play.rules().checkers - play.mine().borne_off() > play.numbers().size()) return std::nullopt;
    return WinSearch().find(play, kBoard);
}

}  // namespace dicelab::gioul
