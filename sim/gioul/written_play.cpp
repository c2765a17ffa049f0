#include "sim/gioul/written_play.h"

#include <algorithm>
#include <bitset>
#include <optional>
#include <set>

#include "base/errors.h"
#include "base/text.h"
#include "sim/gioul/net_moves.h"
#include "sim/gioul/notation.h"
#include "sim/gioul/written_moves.h"

namespace dicelab::gioul {
namespace {

using Moves = std::vector<WrittenMove>;

/// Returns whether a step by `number` keeps within the move. A double's numbers never fall, so it may leave no shorter
/// rest.
bool fits(WrittenMove move, int number, const Play& play) {
    const int rest = move.from - number - move.to;
    return move.to == 0 || rest == 0 || rest >= (play.numbers().from_double() ? number : 1);
}

void require_distances(const Play& play, const Moves& moves) {
    std::bitset<kPoints + 1> sums = 1;
    int pips_left = 0;
    for (int i = 0; i < play.numbers().size(); ++i) {
        sums |= sums << play.numbers()[i];
        pips_left += play.numbers()[i];
    }
    int pips = 0;
    for (const WrittenMove move : moves) {
        if (move.to != 0 && !sums[move.from - move.to])
            throw InputError("{} is a distance of {}, which the numbers {} do not make", move.text(),
                             move.from - move.to, play.numbers().empty() ? "that are left" : to_text(play.numbers()));
        pips += move.to == 0 ? std::max(1, move.from - 5) : move.from - move.to;
    }
    if (pips > pips_left)
        throw InputError("these moves take {} pips, and the numbers {} have only {}", pips, to_text(play.numbers()),
                         pips_left);
}

/// Returns the rule that is broken by a step that keeps within a move but is not legal.
std::string broken_rule(const Play& play, Step step) {
    const Side& mine = play.mine();
    if (step.to() != 0 && (play.open() & point(step.to())) == 0)
        return fmt::format("point {} is blocked: one opposing checker holds a point", step.to());
    if (step.to() == 0 && mine.held() > kHome)
        return "no checker may be borne off until all are home, on points 1 to 6";
    if (step.from < step.number && highest(mine.held()) != step.from)
        return fmt::format("a {} bears off from a lower point only if no checker is on a higher one", step.number);
    if (play.numbers().from_double())
        return "under ladder-play=most, a step may not leave fewer of the double's numbers playable";
    Play other = play;
    other.make(play.legal().list()[0]);
    return other.over() && !other.mine().finished()
               ? "if only one of the two numbers can be played, it must be the higher"
               : "both numbers must be played if they can be";
}

std::string why_stuck(const Play& play, const Moves& left) {
    const Numbers numbers = play.numbers();
    if (numbers.empty()) return fmt::format("no number is left for {}", left[0].text());
    for (const WrittenMove move : left) {
        for (int i = 0; i < (numbers.is_pair() ? 2 : 1); ++i) {
            if (play.mine()[move.from] > 0 && fits(move, numbers[i], play))
                return fmt::format("{} cannot be played: {}", move.text(), broken_rule(play, {move.from, numbers[i]}));
        }
    }
    for (const WrittenMove move : left) {
        const bool arrives =
            std::any_of(left.begin(), left.end(), [&](WrittenMove other) { return other.to == move.from; });
        if (play.mine()[move.from] == 0 && !arrives)
            return fmt::format("there is no checker on point {} for {}", move.from, move.text());
    }
    return fmt::format("{} does not fit the numbers that are left, {}{}", left[0].text(), to_text(numbers),
                       numbers.from_double() ? ", which are played in that order" : "");
}

/// Tries the moves in the written order first, and then in any other. It gives up on a long ladder whose moves are far
/// from the order of their steps.
class OrderSearch {
  public:
    OrderSearch(const Play& play, const Moves& moves) { search(play, moves); }

    bool gave_up() const { return tried_.size() == kMostTried && !(found_ && found_->over()); }

    Play result() const {
        if (found_) return *found_;
        throw InputError("{}", why_stuck(nearest_miss_.value().first, nearest_miss_.value().second));
    }

  private:
    static constexpr std::size_t kMostTried = 5'000;

    /// Returns whether it has found a whole play. A move off the board may take either number, so it looks on past a
    /// part of one.
    bool search(const Play& play, const Moves& left) {
        if (left.empty()) {
            if (!found_ || play.over()) found_ = play;
            return play.over();
        }
        if (!is_new(play, left)) return false;
        bool is_stuck = true;
        for (std::size_t i = 0; i < left.size(); ++i) {
            for (const int number : {play.legal().high, play.legal().low}) {
                const Step step{left[i].from, number};
                if (number == 0 || !fits(left[i], number, play) || !play.legal().contains(step)) continue;
                is_stuck = false;
                Play next = play;
                next.make(step);
                Moves rest = left;
                rest[i].from = step.to();
                if (rest[i].from == rest[i].to) rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i));
                if (search(next, rest)) return true;
            }
        }
        if (is_stuck && (!nearest_miss_ || left.size() < nearest_miss_->second.size())) nearest_miss_ = {play, left};
        return false;
    }

    bool is_new(const Play& play, const Moves& left) {
        std::vector<int> state;
        for (const WrittenMove move : left) state.push_back(move.from * (kPoints + 1) + move.to);
        std::sort(state.begin(), state.end());
        state.insert(state.end(), {play.numbers().size(), play.legal().high});
        return tried_.size() < kMostTried && tried_.insert(std::move(state)).second;
    }

    std::optional<std::pair<Play, Moves>> nearest_miss_;  // This is the dead end with the fewest moves left.
    std::optional<Play> found_;
    std::set<std::vector<int>> tried_;
};

}  // namespace

Play play_as_written(const Play& play, std::string_view text) {
    const Moves moves = parse_moves(text);
    require_distances(play, moves);
    const OrderSearch search(play, moves);
    if (!search.gave_up()) return search.result();
    if (const std::optional<Play> after = play_net_moves(play, moves)) return *after;
    throw InputError("no legal steps by the numbers {}, in that order, make these moves", to_text(play.numbers()));
}

Play whole_play_as_written(const Play& play, std::string_view text) {
    const Play after = play_as_written(play, text);
    if (after.over()) return after;
    const Step step = after.legal().list()[0];
    throw InputError("a number must be played if it can be, and the {} still can, as in {}", step.number,
                     WrittenMove{step.from, step.to()}.text());
}

}  // namespace dicelab::gioul
