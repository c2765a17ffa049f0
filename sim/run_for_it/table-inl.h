// This file looks up the stops of a table for a batch of games. A table of Run For It has one byte a position.
#include <bit>
#include <cstring>
#include <span>

#include "sim/outcome.h"
#include "sim/run_for_it/rules.h"
#include "sim/run_for_it/stop_table.h"

#if defined(DICELAB_SIM_RUN_FOR_IT_TABLE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DICELAB_SIM_RUN_FOR_IT_TABLE_INL_H
#undef DICELAB_SIM_RUN_FOR_IT_TABLE_INL_H
#else
#define DICELAB_SIM_RUN_FOR_IT_TABLE_INL_H
#endif

#include "sim/run_for_it/lanes-inl.h"

#if DICELAB_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace dicelab::run_for_it::HWY_NAMESPACE {

/// A level is the goal minus a need, so a position is a constant minus the number whose digits are the needs.
template <class Lane>
class LaneTable {
  public:
    /// `needs` are by seat.
    LaneTable(const StopTable& table, int goal, std::span<const Row<Lane>> needs, int mover, const Row<Lane>& live)
        : table_(table),
          live_(live.data()),
          goal_(goal),
          players_(static_cast<int>(needs.size())),
          last_digit_(table.sees() == StopTable::Sees::leader ? 1 : players_ - 1),
          origin_(goal) {
        for (int place = 0, seat = mover; place < players_; ++place, seat = seat + 1 == players_ ? 0 : seat + 1)
            needs_[place] = needs[seat].data();
        for (int place = last_digit_ - 1; place >= 0; --place) {
            // This leaves room for a winner's need, which may be below zero.
            if ((origin_ + kDice) * goal > INT16_MAX) ++wide_digits_;
            origin_ = (origin_ + 1) * goal;
        }
    }

    /// A game that has ended lies outside the table, and gets the stops of some other position.
    HWY_NOINLINE void look_up(std::size_t size, Bytes& stops) const {
        if (table_.positions() <= StopTable::kLeastBytes) return shuffle(size, stops);
        alignas(64) std::int32_t positions[kBatchSize];
        for (std::size_t i = 0; i < size; i += kGroupSize) store_positions(i, &positions[i]);
        for (std::size_t i = 0; i < size; i += kGroupSize) load_stops(&positions[i], &stops[i]);
    }

  private:
    /// Plain loads are faster than a gather on many CPUs. They are bound by the number of memory accesses, so positions
    /// are read and stops written in pairs.
    HWY_INLINE void load_stops(const std::int32_t* positions, std::uint8_t* stops) const {
        static_assert(std::endian::native == std::endian::little);
        const std::uint8_t* bytes = table_.bytes();
#pragma GCC unroll 32
        for (std::size_t i = 0; i < kGroupSize; i += 2) {
            std::uint64_t pair = 0;
            std::memcpy(&pair, &positions[i], sizeof pair);
            const auto both = static_cast<std::uint16_t>(bytes[pair & UINT32_MAX] | bytes[pair >> 32] << 8);
            std::memcpy(&stops[i], &both, sizeof both);
        }
    }

    /// A small table, such as any of two scores to 100, is searched with shuffles.
    HWY_INLINE void shuffle(std::size_t size, Bytes& stops) const {
        static_assert(StopTable::kLeastBytes == 512);
        const I16 origin = hn::Set(kI16, static_cast<std::int16_t>(origin_));
        for (std::size_t i = 0; i < size; i += kGroupSize) {
            const std::array<I16, 2> digits = leading_digits(i);
            const U8 lower = hn::BitCast(kU8, origin - digits[0]);
            const U8 upper = hn::BitCast(kU8, origin - digits[1]);
            const U8 low = hn::ConcatEven(kU8, upper, lower);
            const U8 found =
                hn::IfThenElse(hn::ConcatOdd(kU8, upper, lower) == hn::Zero(kU8), select_byte<256>(table_.bytes(), low),
                               select_byte<256>(table_.bytes() + 256, low));
            hn::Store(found, kU8, &stops[i]);
        }
    }

    /// Returns as many digits as fit 16 bits, for the group that begins at `first`. The loops are too short to gain by
    /// unrolling.
    HWY_INLINE std::array<I16, 2> leading_digits(std::size_t first) const {
        const auto need = [&](int place, int half) { return load_as(kI16, &needs_[place][first + half * 2 * kLanes]); };
        std::array digits{need(last_digit_, 0), need(last_digit_, 1)};
#pragma GCC unroll 1
        for (int place = last_digit_ + 1; place < players_; ++place) {
#pragma GCC unroll 2
            for (int i = 0; i < 2; ++i) digits[i] = hn::Min(digits[i], need(place, i));
        }
        const I16 goal = hn::Set(kI16, static_cast<std::int16_t>(goal_));
#pragma GCC unroll 1
        for (int place = last_digit_ - 1; place >= wide_digits_; --place) {
#pragma GCC unroll 2
            for (int i = 0; i < 2; ++i) digits[i] = digits[i] * goal + need(place, i);
        }
        return digits;
    }

    HWY_INLINE void store_positions(std::size_t first, std::int32_t* positions) const {
        constexpr hn::Half<decltype(kI16)> kHalf;
        const std::array<I16, 2> leading = leading_digits(first);
        I32 digits[4];
#pragma GCC unroll 2
        for (int i = 0; i < 2; ++i) {
            digits[2 * i] = hn::PromoteTo(kI32, hn::LowerHalf(kHalf, leading[i]));
            digits[2 * i + 1] = hn::PromoteTo(kI32, hn::UpperHalf(kHalf, leading[i]));
        }
#pragma GCC unroll 1
        for (int place = wide_digits_ - 1; place >= 0; --place) {
#pragma GCC unroll 4
            for (int i = 0; i < 4; ++i)
                digits[i] = digits[i] * hn::Set(kI32, goal_) + load_as(kI32, &needs_[place][first + i * kLanes]);
        }
#pragma GCC unroll 4
        for (int i = 0; i < 4; ++i) {
            const I32 position = hn::Set(kI32, origin_) - digits[i];
            hn::Store(position & load_as(kI32, &live_[first + i * kLanes]), kI32, &positions[i * kLanes]);
        }
    }

    const StopTable& table_;
    const Lane* needs_[kMostPlayers];  // These are in playing order.
    const Lane* live_;
    int goal_;
    int players_;
    int last_digit_;
    int wide_digits_ = 0;  // So many of the lowest digits take 32 bits.
    int origin_;           // This is the number whose digits are all the goal.
};

}  // namespace dicelab::run_for_it::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
