#include "sim/gioul/net_moves.h"

#include <algorithm>
#include <string>
#include <unordered_set>

#include "base/interrupt.h"

namespace dicelab::gioul {
namespace {

/// Returns the side after all the moves, or nothing if they take a checker that is not there.
std::optional<Side> side_after(Side side, std::vector<WrittenMove> moves) {
    std::ranges::sort(moves, std::greater{}, &WrittenMove::from);
    for (const WrittenMove move : moves) {
        if (side[move.from] == 0) return std::nullopt;
        side.move({move.from, move.from - move.to});
    }
    return side;
}

/// Returns the side with one checker moved back from `to`, which is 0 for off, to `from`.
Side moved_back(Side side, int from, int to) {
    if (to != 0) side.move({to, to});
    side.place(from, 1);
    return side;
}

/// The moves fix the position at the end of the play, and this search takes back one number at a time from there. The
/// large numbers, which fit few moves, are thus placed first, and the small ones fill what is left. A search from the
/// start would try millions of ways to play the 1s and 2s before it met a 6 that does not fit.
class BackwardSearch {
  public:
    explicit BackwardSearch(const Play& play)
        : play_(play), numbers_(play.numbers()), skips_(play.passed() && play.rules().receiver_skips) {
        count_fewest_steps();
    }

    /// Returns the play that makes the moves with the first `count` numbers, and so reaches `end`.
    std::optional<Play> find(const Side& end, const std::vector<WrittenMove>& moves, int count) {
        if (!search(end, moves, count)) return std::nullopt;
        // Only dead ends may be kept for the next call.
        tried_.clear();
        return replay();
    }

  private:
    static constexpr std::uint8_t kNoWay = kLadderLength + 1;
    using StepCounts = std::array<std::array<std::uint8_t, kPoints + 1>, kPoints + 1>;

    void count_fewest_steps() {
        for (int from = 0; from <= kPoints; ++from) {
            fewest_steps_[0][from].fill(kNoWay);
            fewest_steps_[0][from][from] = 0;
        }
        for (int count = 0; count < numbers_.size(); ++count) {
            pips_[count + 1] = pips_[count] + numbers_[count];
            fewest_steps_[count + 1] = fewest_steps_[count];
            for (int from = 1; from <= kPoints; ++from) {
                for (int via = 1; via <= from; ++via) {
                    const int to = Step(via, numbers_[count]).to();
                    if (to != 0 && (play_.open() & point(to)) == 0) continue;
                    std::uint8_t& fewest = fewest_steps_[count + 1][from][to];
                    fewest = std::min<std::uint8_t>(fewest, fewest_steps_[count][from][via] + 1);
                }
            }
        }
    }

    /// Returns false if the first `count` numbers are too few for the moves, or too many.
    bool may_fit(const std::vector<WrittenMove>& moves, int count) const {
        int steps = 0;
        int least_pips = 0;
        int most_pips = 0;
        for (const WrittenMove move : moves) {
            steps += fewest_steps_[count][move.from][move.to];
            least_pips += move.from - move.to;
            most_pips += move.from - move.to + (move.to == 0 ? kHomePoints - 1 : 0);
        }
        return steps <= count && least_pips <= pips_[count] && (skips_ || most_pips >= pips_[count]);
    }

    /// Returns whether the first `count` numbers make the moves and reach `side`. If so, `steps_` holds their steps.
    bool search(const Side& side, std::vector<WrittenMove> moves, int count) {
        std::erase_if(moves, [](WrittenMove move) { return move.from == move.to; });
        if (!may_fit(moves, count)) return false;
        // No checker can have been borne off while another was not yet home.
        if (side.held() > kHome && side.borne_off() > play_.mine().borne_off()) return false;
        if (count == 0) {
            steps_ = {};
            return true;
        }
        // The longest moves come first, since they have the most room for a large number.
        std::ranges::sort(moves, {}, [](WrittenMove move) { return std::pair(move.to - move.from, move.from); });
        if (!is_new(moves, count)) return false;
        throw_if_interrupted();
        for (std::size_t i = 0; i < moves.size(); ++i) {
            if (take_back_step(side, moves, i, count)) return true;
        }
        return take_back_skip(side, moves, count);
    }

    /// Tries the last of the `count` numbers as the last step of the move `index`.
    bool take_back_step(const Side& side, std::vector<WrittenMove> moves, std::size_t index, int count) {
        const int number = numbers_[count - 1];
        const int to = moves[index].to;
        if (side[to] == 0) return false;
        for (int from = to == 0 ? 1 : to + number; from <= std::min(to + number, moves[index].from); ++from) {
            const Side before = moved_back(side, from, to);
            moves[index].to = from;
            if ((sources(before.held(), play_.open(), number) & point(from)) == 0) continue;
            if (!search(before, moves, count - 1)) continue;
            steps_.push_back({from, number});
            return true;
        }
        return false;
    }

    /// Under receiver=skips, the rest of a rung is dropped where no checker can play it.
    bool take_back_skip(const Side& side, const std::vector<WrittenMove>& moves, int count) {
        return skips_ && sources(side.held(), play_.open(), numbers_[count - 1]) == 0 && search(side, moves, count - 1);
    }

    bool is_new(const std::vector<WrittenMove>& moves, int count) {
        std::string state(1, static_cast<char>(count));
        for (const WrittenMove move : moves) state += {static_cast<char>(move.from), static_cast<char>(move.to)};
        return tried_.insert(std::move(state)).second;
    }

    /// `Play` has the last word on the steps, since the search does not know the rule ladder-play=most.
    std::optional<Play> replay() const {
        Play play = play_;
        for (const Step step : steps_) {
            if (!play.legal().contains(step)) return std::nullopt;
            play.make(step);
        }
        return play;
    }

    const Play& play_;
    Numbers numbers_;
    bool skips_;
    /// These two are indexed by a count of numbers. They hold the pips of those numbers, and the fewest of them that
    /// take a checker from one point to another.
    std::array<int, kLadderLength + 1> pips_{};
    std::array<StepCounts, kLadderLength + 1> fewest_steps_{};
    std::unordered_set<std::string> tried_;
    StepList steps_;
};

}  // namespace

std::optional<Play> play_net_moves(const Play& play, std::span<const WrittenMove> moves) {
    const std::vector<WrittenMove> all(moves.begin(), moves.end());
    const std::optional<Side> end = side_after(play.mine(), all);
    if (!end) return std::nullopt;
    const Numbers numbers = play.numbers();
    BackwardSearch search(play);
    std::optional<Play> part;
    for (int count = numbers.size(); count > 0; --count) {
        const std::optional<Play> found = search.find(*end, all, count);
        if (found && found->over()) return found;
        if (!part) part = found;
    }
    return part;
}

}  // namespace dicelab::gioul
