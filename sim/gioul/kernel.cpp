// All games of a batch take each turn together, so the roller, the strategy and the Philox counter are the same in
// every lane. Ordinary rolls are played in place. Doubles and passed numbers concern few games each turn: those are
// copied to a side list, played there and copied back. A finished game gives its lane to the last one.
#include "sim/gioul/kernel.h"

#include "sim/dispatch.h"
#include "sim/interrupt.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/gioul/kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/gioul/lane_side-inl.h"

HWY_BEFORE_NAMESPACE();
namespace dicelab::gioul::HWY_NAMESPACE {
#if DICELAB_HAS_LANES
namespace {

/// Stores the wanted lanes together, and returns their count. The other lanes of a whole vector may be overwritten.
HWY_INLINE std::size_t compress(U32 values, Mask32 wanted, std::uint32_t* to) {
    if constexpr (kLanes > 8) return hn::CompressStore(values, wanted, kU32, to);
    // Without an instruction for it, Highway 1.0 copies its table of lane orders at every call.
    alignas(32) static constexpr auto kOrders = [] {
        std::array<std::array<std::int32_t, 8>, 256> orders{};
        for (int bits = 0; bits < 256; ++bits) {
            for (int lane = 0, count = 0; lane < 8; ++lane) {
                if ((bits >> lane & 1) != 0) orders[bits][count++] = lane;
            }
        }
        return orders;
    }();
    std::uint8_t bits[8];
    hn::StoreMaskBits(kU32, wanted, bits);
    hn::StoreU(hn::TableLookupLanes(values, hn::SetTableIndices(kU32, kOrders[bits[0]].data())), kU32, to);
    return hwy::PopCount(bits[0]);
}

/// Some of the games, each with the numbers that it has to play.
struct Selection {
    static constexpr int kNumbersShift = 16;

    Column entries;
    std::size_t size = 0;

    static std::uint32_t lane(std::uint32_t entry) { return entry & 0xFFFF; }
    static std::uint32_t numbers(std::uint32_t entry) { return entry >> kNumbersShift; }

    HWY_INLINE void add(Mask32 wanted, U32 lanes, U32 to_play) {
        size += compress(lanes | hn::ShiftLeft<kNumbersShift>(to_play), wanted, &entries[size]);
    }
};

class Kernel final : public Engine {
  public:
    Kernel(const Rules& rules, const Position& start, std::array<const LanePlayer*, 2> players)
        : rules_(rules), start_(start), players_(players) {}

    void play(const Batch& batch, std::span<Outcomes> rotations) override {
        for (Outcomes& outcomes : rotations) {
            set_up(batch);
            for (turn_ = 0; size_ > 0; ++turn_) {
                throw_if_interrupted();
                if (turn_ == kMostTurns) throw_endless_game();
                play_turn(static_cast<int>((outcomes.starter + turn_) % 2));
                retire_finished(outcomes);
            }
        }
    }

  private:
    void set_up(const Batch& batch) {
        key_ = batch.key;
        size_ = batch.size;
        sets_ = batch.sets;
        for (const int seat : {0, 1}) {
            for (int k = 0; k < 4; ++k) {
                Points plane = 0;
                for (int p = 1; p <= kPoints; ++p) plane |= static_cast<Points>(start_[seat][p] >> k & 1) << p;
                sides_[seat][k].fill(plane);
            }
        }
        for (std::size_t i = 0; i < size_; i += kLanes) store(lanes(i), slots_, i);
    }

    void play_turn(int roller) {
        const bool climbs = rules_.ladder_applies(turn_);
        roll(roller);
        players_[roller]->play_ordinary(
            {sides_[roller], open_, numbers_, sets_, sides_[1 - roller], nullptr, size_, rules_, key_, turn_, false});
        play_doubles(roller, climbs, false);
        if (rules_.passes_double(climbs, true)) {
            select_unused_of_doubles(climbs);
            play_doubles(1 - roller, climbs, true);
        }
        if (rules_.passes_ordinary_roll()) {
            select_unused_of_ordinary_rolls(roller);
            players_[1 - roller]->play_ordinary(copy_out(selected_, 1 - roller, 0, true));
            copy_back(selected_, 1 - roller);
        }
    }

    /// Leaves ordinary rolls in `numbers_`, and doubles in `selected_`.
    void roll(int roller) {
        if (turn_ % 4 == 0) draw_four_rolls();
        selected_.size = 0;
        const int shift = static_cast<int>(8 * (turn_ % 4));
        for (std::size_t i = 0; i < size_; i += kLanes) {
            const U32 numbers =
                hn::IfThenElseZero(in_use(i, size_), hn::ShiftRightSame(load(rolls_, i), shift) & splat(63));
            const U32 high = numbers & splat(7);
            const Mask32 is_double = high == hn::ShiftRight<kLowShift>(numbers);
            store(hn::IfThenZeroElse(is_double, numbers), numbers_, i);
            store(open_points(LaneSide::at(sides_[1 - roller], i).held(), rules_.direction), open_, i);
            selected_.add(hn::And(is_double, in_use(i, size_)), lanes(i), hn::ShiftLeft<2>(high - splat(1)));
        }
    }

    void draw_four_rolls() {
        const LaneStream dice(key_, Purpose::dice);
        for (std::size_t i = 0; i < size_; i += kLanes) {
            const LaneWords words = dice.call(load(sets_, i), turn_ / 4);
            U32 rolls = hn::Zero(kU32);
            for (int k = 3; k >= 0; --k) {
                // The two base-6 digits of `below(word, 36)`.
                const U32 scaled = hn::ShiftRight<32 - kFractionBits>(words.word[k]) * splat(6);
                const U32 first = hn::ShiftRight<kFractionBits>(scaled);
                const U32 second = hn::ShiftRight<kFractionBits>((scaled & splat((1 << kFractionBits) - 1)) * splat(6));
                rolls =
                    hn::ShiftLeft<8>(rolls) | hn::Max(first, second) | hn::ShiftLeft<kLowShift>(hn::Min(first, second));
            }
            store(rolls + splat(0x01010101 * (1 + (1 << kLowShift))), rolls_, i);
        }
    }

    /// Plays `selected_`, sorted by the first number so that each rung of the ladder needs only a prefix.
    void play_doubles(int seat, bool climbs, bool passed) {
        LaneLadder ladder{{}, climbs, passed && rules_.receiver_skips};
        sorted_.size = 0;
        for (std::uint32_t number = 1; number <= 6; ++number) {
            for (std::size_t i = 0; i < selected_.size; i += kLanes) {
                const U32 entries = load(selected_.entries, i);
                const Mask32 starts_here = hn::ShiftRight<Selection::kNumbersShift + 2>(entries) == splat(number - 1);
                sorted_.add(hn::And(starts_here, in_use(i, selected_.size)), entries, hn::Zero(kU32));
            }
            ladder.ends[number] = sorted_.size;
        }
        if (sorted_.size == 0) return;
        players_[seat]->play_double(copy_out(sorted_, seat, kLadderLength, passed), ladder);
        copy_back(sorted_, seat);
    }

    void select_unused_of_doubles(bool climbs) {
        const bool needs_start = !rules_.passes_double(climbs, false);
        selected_.size = 0;
        for (std::size_t i = 0; i < sorted_.size; i += kLanes) {
            const U32 entries = load(sorted_.entries, i);
            const U32 next = load(side_numbers_, i);
            Mask32 passes = hn::AndNot(is_zero(LaneSide::at(side_planes_, i).held()), less(next, splat(kLadderLength)));
            if (needs_start) passes = hn::AndNot(next == hn::ShiftRight<Selection::kNumbersShift>(entries), passes);
            selected_.add(passes, entries & splat(0xFFFF), next);
        }
    }

    void select_unused_of_ordinary_rolls(int roller) {
        selected_.size = 0;
        for (std::size_t i = 0; i < size_; i += kLanes) {
            const U32 unused = load(numbers_, i);
            const Mask32 won = is_zero(LaneSide::at(sides_[roller], i).held());
            selected_.add(hn::AndNot(won, less(hn::Zero(kU32), unused)), lanes(i), unused);
        }
    }

    /// `nothing` is the value of `numbers` in a lane that has none to play.
    LanePlays copy_out(const Selection& selection, int seat, std::uint32_t nothing, bool passed) {
        const Planes& mine = sides_[seat];
        const Planes& theirs = sides_[1 - seat];
        const std::size_t size = selection.size;
        for (std::size_t i = 0; i < size; ++i) {
            const std::uint32_t lane = Selection::lane(selection.entries[i]);
            for (int k = 0; k < 4; ++k) side_planes_[k][i] = mine[k][lane];
            side_sets_[i] = sets_[lane];
            side_open_[i] =
                passed ? theirs[0][lane] | theirs[1][lane] | theirs[2][lane] | theirs[3][lane] : open_[lane];
        }
        for (std::size_t i = 0; i < size; i += kLanes) {
            const U32 numbers = hn::ShiftRight<Selection::kNumbersShift>(load(selection.entries, i));
            store(hn::IfThenElse(in_use(i, size), numbers, splat(nothing)), side_numbers_, i);
            if (passed) store(open_points(load(side_open_, i), rules_.direction), side_open_, i);
        }
        return {side_planes_, side_open_, side_numbers_, side_sets_, theirs, &selection.entries,
                size,         rules_,     key_,          turn_,      passed};
    }

    void copy_back(const Selection& selection, int seat) {
        Planes& mine = sides_[seat];
        for (std::size_t i = 0; i < selection.size; ++i) {
            const std::uint32_t lane = Selection::lane(selection.entries[i]);
            for (int k = 0; k < 4; ++k) mine[k][lane] = side_planes_[k][i];
        }
    }

    void retire_finished(Outcomes& outcomes) {
        selected_.size = 0;
        for (std::size_t i = 0; i < size_; i += kLanes) {
            const U32 second = LaneSide::at(sides_[1], i).held();
            const Mask32 over = is_zero(hn::Min(LaneSide::at(sides_[0], i).held(), second));
            selected_.add(hn::And(over, in_use(i, size_)), lanes(i), hn::IfThenElseZero(is_zero(second), splat(1)));
        }
        // From the back, so that the lane which fills a gap is never a finished one.
        for (std::size_t i = selected_.size; i-- > 0;) {
            const std::uint32_t lane = Selection::lane(selected_.entries[i]);
            record(lane, Selection::numbers(selected_.entries[i]), outcomes);
            --size_;
            for (Planes& planes : sides_) {
                for (Column& plane : planes) plane[lane] = plane[size_];
            }
            sets_[lane] = sets_[size_];
            slots_[lane] = slots_[size_];
            rolls_[lane] = rolls_[size_];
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

    static HWY_INLINE U32 lanes(std::size_t i) { return hn::Iota(kU32, 0) + splat(static_cast<std::uint32_t>(i)); }

    static HWY_INLINE Mask32 in_use(std::size_t i, std::size_t size) {
        return less(lanes(i), splat(static_cast<std::uint32_t>(size)));
    }

    // The games in progress.
    std::array<Planes, 2> sides_{};
    Column sets_{};
    Column slots_{};  // where each game's outcome belongs
    Column rolls_{};  // a byte for each of four turns
    Column open_{};
    Column numbers_{};

    // The side list.
    Selection selected_{};
    Selection sorted_{};
    Planes side_planes_{};
    Column side_open_{};
    Column side_numbers_{};
    Column side_sets_{};

    Rules rules_;
    Position start_;
    std::array<const LanePlayer*, 2> players_;
    GameKey key_;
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
