// All games of a batch take each turn together, so the roller, the strategy and the Philox counter are the same in
// every lane. Ordinary rolls are played in place. Doubles and passed numbers concern few games each turn: those are
// copied to a side list, played there and copied back. A finished game gives its lane to the last one.
#include "sim/gioul/kernel.h"

#include <algorithm>

#include "base/interrupt.h"
#include "sim/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/gioul/kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/call-inl.h"
#include "sim/gioul/selection-inl.h"

HWY_BEFORE_NAMESPACE();
namespace dicelab::gioul::HWY_NAMESPACE {
#if DICELAB_HAS_LANES
namespace {

/// A roll fits in a byte, which holds the numbers of an ordinary one, or this plus a double's place in the ladder.
constexpr std::uint8_t kDouble = 64;

HWY_INLINE U32 four_rolls(const LaneWords& words) {
    constexpr hn::ScalableTag<std::uint8_t> kBytes;
    U32 firsts = hn::Zero(kU32);
    U32 seconds = hn::Zero(kU32);
    for (int k = 3; k >= 0; --k) {
        // This finds the two base-6 digits of `below(word, 36)`.
        const U32 scaled = hn::ShiftRight<32 - kFractionBits>(words.word[k]) * splat(6);
        firsts = hn::ShiftLeft<8>(firsts) | hn::ShiftRight<kFractionBits>(scaled);
        seconds = hn::ShiftLeft<8>(seconds) |
                  hn::ShiftRight<kFractionBits>((scaled & splat((1 << kFractionBits) - 1)) * splat(6));
    }
    const auto first = hn::BitCast(kBytes, firsts);
    const auto second = hn::BitCast(kBytes, seconds);
    const U32 numbers = hn::BitCast(kU32, hn::Max(first, second)) +
                        hn::ShiftLeft<kLowShift>(hn::BitCast(kU32, hn::Min(first, second))) +
                        splat(0x01010101 * (1 + (1 << kLowShift)));
    const U32 places = hn::ShiftLeft<2>(firsts) + splat(0x01010101 * kDouble);
    return hn::BitCast(kU32,
                       hn::IfThenElse(first == second, hn::BitCast(kBytes, places), hn::BitCast(kBytes, numbers)));
}

class Kernel final : public Engine {
  public:
    Kernel(const Rules& rules, const Position& start, std::array<const LanePlayer*, 2> players)
        : rules_(rules), start_(start), players_(players) {}

    void play(const Batch& batch, std::span<Outcomes> rotations) override {
        key_ = batch.key;
        batch_size_ = batch.size;
        early_rolls_.resize(rotations.size() > 1 ? shared_calls() : 0);
        for (std::size_t call = 0; call < early_rolls_.size(); ++call)
            draw(batch.sets, batch.size, call, early_rolls_[call]);
        for (Outcomes& outcomes : rotations) {
            set_up(batch, outcomes.starter);
            for (turn_ = 0; size_ > 0; ++turn_) {
                throw_if_interrupted();
                if (turn_ == kMostTurns) throw_endless_game();
                play_turn(static_cast<int>((outcomes.starter + turn_) % 2));
                retire_finished(outcomes);
            }
        }
    }

  private:
    /// Returns how many Philox calls, one for each four turns, cover about the turns that most games reach.
    std::size_t shared_calls() const { return std::min(start_[0].pips(), start_[1].pips()) / 36; }

    HWY_NOINLINE void draw(const Column& sets, std::size_t size, std::size_t call, Column& rolls) const {
        constexpr std::size_t kVectors = 8;  // A few at a time stay in the first-level cache.
        static_assert(kVectors % LaneCall::kVectors == 0 && kBatchSize % (kVectors * kLanes) == 0);
        const LaneCall dice(key_, Purpose::dice, static_cast<std::uint32_t>(call));
        LaneWords words[kVectors]{};
        for (std::size_t first = 0; first < size; first += kVectors * kLanes) {
            const std::size_t vectors = std::min(kVectors, hwy::DivCeil(size - first, kLanes));
            dice.draw(&sets[first], vectors, words);
            for (std::size_t v = 0; v < vectors; ++v) store(four_rolls(words[v]), rolls, first + v * kLanes);
        }
    }

    void set_up(const Batch& batch, int starter) {
        size_ = batch.size;
        sets_ = batch.sets;
        for (const int seat : {0, 1}) {
            for (int k = 0; k < 4; ++k) {
                Points plane = 0;
                for (int p = 1; p <= kPoints; ++p) plane |= static_cast<Points>(start_[seat][p] >> k & 1) << p;
                sides_[seat][k].fill(plane);
            }
        }
        open_.fill(gioul::open_points(start_[1 - starter], rules_.direction));
        for (std::size_t i = 0; i < size_; i += kLanes) store(indices_from(i), slots_, i);
    }

    void play_turn(int roller) {
        const bool climbs = rules_.ladder_applies(turn_);
        roll();
        players_[roller]->play_ordinary(
            {sides_[roller], open_, numbers_, sets_, sides_[1 - roller], nullptr, size_, rules_, key_, turn_, false});
        play_doubles(roller, climbs, false);
        end_own_play(roller);
        if (rules_.passes_double(climbs, true)) {
            select_unused_of_doubles(climbs);
            play_doubles(1 - roller, climbs, true);
            note_wins(sorted_, 1 - roller);
        }
        if (rules_.passes_ordinary_roll()) {
            players_[1 - roller]->play_ordinary(copy_out(unused_, 1 - roller, 0, true));
            copy_back(unused_, 1 - roller);
            note_wins(unused_, 1 - roller);
        }
    }

    /// Leaves ordinary rolls in `numbers_`, and doubles in `doubles_`.
    HWY_NOINLINE void roll() {
        if (turn_ % 4 == 0) draw_four_rolls();
        const int shift = static_cast<int>(8 * (turn_ % 4));
        const std::size_t size = size_;
        std::fill_n(&rolls_[size], kLanes, 0);
        Selection::Filler doubles(doubles_);
        for (std::size_t i = 0; i < size; i += kLanes) {
            const U32 numbers = hn::ShiftRightSame(load(rolls_, i), shift) & splat(0xFF);
            const Mask32 is_double = less(splat(kDouble - 1), numbers);
            store(hn::IfThenZeroElse(is_double, numbers), numbers_, i);
            doubles.add(is_double, indices_from(i), numbers - splat(kDouble));
        }
    }

    HWY_NOINLINE void draw_four_rolls() {
        const std::size_t call = turn_ / 4;
        if (call >= early_rolls_.size()) return draw(sets_, size_, call, rolls_);
        const Column& drawn = early_rolls_[call];
        if (size_ == batch_size_) {
            std::copy_n(drawn.begin(), size_, rolls_.begin());
            return;
        }
        for (std::size_t lane = 0, size = size_; lane < size; ++lane) rolls_[lane] = drawn[slots_[lane]];
    }

    /// Plays `doubles_`, sorted by the first number so that each rung of the ladder needs only a prefix.
    HWY_NOINLINE void play_doubles(int seat, bool climbs, bool passed) {
        LaneLadder ladder{{}, climbs, passed && rules_.receiver_skips};
        sorted_.size = 0;
        for (std::uint32_t rung = 0; rung < 6; ++rung) {
            sorted_.append_from(doubles_,
                                [rung](U32 places) HWY_ATTR { return hn::ShiftRight<2>(places) == splat(rung); });
            ladder.ends[rung + 1] = sorted_.size;
        }
        if (sorted_.size == 0) return;
        players_[seat]->play_double(copy_out(sorted_, seat, kLadderLength, passed), ladder);
        copy_back(sorted_, seat);
    }

    /// Finds the roller's wins and unused ordinary numbers, and the points that are now open to the other player.
    HWY_NOINLINE void end_own_play(int roller) {
        const std::size_t size = size_;
        const Direction direction = rules_.direction;
        Planes& mine = sides_[roller];
        std::fill_n(&mine[0][size], kLanes, point(1));  // No spare lane may look as if it has won.
        Selection::Filler unused(unused_);
        Selection::Filler finished(finished_);
        for (std::size_t i = 0; i < size; i += kLanes) {
            const U32 held = LaneSide::at(mine, i).held();
            const U32 numbers = load(numbers_, i);
            store(open_points(held, direction), open_, i);
            unused.add(less(hn::Zero(kU32), hn::Min(held, numbers)), indices_from(i), numbers);
            finished.add(is_zero(held), indices_from(i), splat(roller));
        }
    }

    HWY_NOINLINE void select_unused_of_doubles(bool climbs) {
        const bool needs_start = !rules_.passes_double(climbs, false);
        Selection::Filler doubles(doubles_);
        for (std::size_t i = 0; i < sorted_.size; i += kLanes) {
            const U32 entries = load(sorted_.entries, i);
            const U32 next = load(side_numbers_, i);
            Mask32 passes = hn::AndNot(is_zero(LaneSide::at(side_planes_, i).held()), less(next, splat(kLadderLength)));
            if (needs_start) passes = hn::AndNot(next == hn::ShiftRight<Selection::kTagShift>(entries), passes);
            doubles.add(passes, entries & splat(Selection::kLaneBits), next);
        }
    }

    /// Adds the games of the side list that the receiver has won to `finished_`, in their place.
    HWY_NOINLINE void note_wins(const Selection& played, int receiver) {
        const auto by_lane = [](std::uint32_t a, std::uint32_t b) { return Selection::lane(a) < Selection::lane(b); };
        auto* const begin = finished_.entries.begin();
        const std::size_t earlier = finished_.size;
        {
            Selection::Filler finished(finished_, earlier);
            for (std::size_t i = 0; i < played.size; i += kLanes) {
                const Mask32 won = hn::And(is_zero(LaneSide::at(side_planes_, i).held()), in_use(i, played.size));
                finished.add(won, load(played.entries, i) & splat(Selection::kLaneBits), splat(receiver));
            }
        }
        for (auto* win = begin + earlier; win < begin + finished_.size; ++win)
            std::rotate(std::upper_bound(begin, win, *win, by_lane), win, win + 1);
    }

    /// `nothing` is the value of `numbers` in a lane that has none to play.
    HWY_NOINLINE LanePlays copy_out(const Selection& selection, int seat, std::uint32_t nothing, bool passed) {
        const Planes& mine = sides_[seat];
        const std::size_t size = selection.size;
        for (std::size_t i = 0; i < size; ++i) {
            const std::uint32_t lane = Selection::lane(selection.entries[i]);
            for (int k = 0; k < 4; ++k) side_planes_[k][i] = mine[k][lane];
            side_sets_[i] = sets_[lane];
            side_open_[i] = open_[lane];
        }
        for (std::size_t i = 0; i < size; i += kLanes) {
            const U32 numbers = hn::ShiftRight<Selection::kTagShift>(load(selection.entries, i));
            store(hn::IfThenElse(in_use(i, size), numbers, splat(nothing)), side_numbers_, i);
        }
        return {side_planes_, side_open_, side_numbers_, side_sets_, sides_[1 - seat], &selection.entries, size,
                rules_,       key_,       turn_,         passed};
    }

    HWY_NOINLINE void copy_back(const Selection& selection, int seat) {
        Planes& mine = sides_[seat];
        for (std::size_t i = 0; i < selection.size; ++i) {
            const std::uint32_t lane = Selection::lane(selection.entries[i]);
            for (int k = 0; k < 4; ++k) mine[k][lane] = side_planes_[k][i];
        }
    }

    HWY_NOINLINE void retire_finished(Outcomes& outcomes) {
        // This goes from the back, so that the lane which fills a gap is never a finished one.
        for (std::size_t i = finished_.size; i-- > 0;) {
            const std::uint32_t lane = Selection::lane(finished_.entries[i]);
            record(lane, Selection::tag(finished_.entries[i]), outcomes);
            --size_;
            for (Planes& planes : sides_) {
                for (Column& plane : planes) plane[lane] = plane[size_];
            }
            sets_[lane] = sets_[size_];
            slots_[lane] = slots_[size_];
            rolls_[lane] = rolls_[size_];
            open_[lane] = open_[size_];
        }
    }

    void record(std::uint32_t lane, std::uint32_t winner, Outcomes& outcomes) const {
        int checkers_left = 0;
        for (int k = 0; k < 4; ++k) checkers_left += __builtin_popcount(sides_[1 - winner][k][lane]) << k;
        const std::uint32_t slot = slots_[lane];
        outcomes.winner[slot] = winner;
        outcomes.turns[slot] = turn_ + 1;
        outcomes.points[winner][slot] = checkers_left == rules_.checkers ? 2 : 1;
        outcomes.points[1 - winner][slot] = 0;
    }

    // These hold the games in progress.
    std::array<Planes, 2> sides_{};
    Column sets_{};
    Column slots_{};  // Each game's outcome belongs in this slot.
    Column rolls_{};  // There is a byte for each of four turns.
    Column open_{};   // These points are open to whoever plays next.
    Column numbers_{};

    Selection doubles_{};
    Selection unused_{};    // These games have numbers left of an ordinary roll.
    Selection finished_{};  // These are in the order of their lanes, and tagged with the winner.

    // These make up the side list.
    Selection sorted_{};
    Planes side_planes_{};
    Column side_open_{};
    Column side_numbers_{};
    Column side_sets_{};

    Rules rules_;
    Position start_;
    std::array<const LanePlayer*, 2> players_;
    std::vector<Column> early_rolls_;  // These are by call and slot, and drawn once for both rotations.
    GameKey key_;
    std::size_t batch_size_ = 0;
    std::size_t size_ = 0;
    std::uint32_t turn_ = 0;
};

}  // namespace

Engine* new_kernel(const Rules& rules, const Position& start, std::array<const LanePlayer*, 2> players) {
    return new Kernel(rules, start, players);
}
#else
Engine* new_kernel(const Rules& /*rules*/, const Position& /*start*/, std::array<const LanePlayer*, 2> /*players*/) {
    return nullptr;
}
#endif
}  // namespace dicelab::gioul::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicelab::gioul {

HWY_EXPORT(new_kernel);

std::unique_ptr<Engine> make_kernel(Isa isa, const Rules& rules, const Position& start,
                                    std::array<const LanePlayer*, 2> players) {
    return std::unique_ptr<Engine>(DICELAB_FOR_TARGET(new_kernel, isa)(rules, start, players));
}

}  // namespace dicelab::gioul
#endif
