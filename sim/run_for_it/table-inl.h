// Looks up the stops of a table for the groups of a slice. A table of Run For It has one byte a position.
#include <span>

#include "sim/outcome.h"
#include "sim/race/stop_table.h"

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

class LaneTable {
  public:
    using Groups = std::span<const std::uint32_t>;

    /// `needs` are by seat and group.
    HWY_INLINE LaneTable(const race::StopTable& table, int goal, const I16 (*needs)[kGroups], int mover, int players)
        : table_(table),
          goal_(goal),
          players_(players),
          last_digit_(table.sees() == race::StopTable::Sees::leader ? 1 : players - 1) {
        for (int place = 0, seat = mover; place < players; ++place, seat = seat + 1 == players ? 0 : seat + 1)
            needs_[place] = needs[seat];
    }

    /// Sets the low byte of each set's entry in `stops`.
    HWY_NOINLINE void look_up(Groups groups, std::int16_t* stops) const {
        if (table_.positions() <= race::StopTable::kLeastBytes) return shuffle(groups, stops);
        alignas(64) std::uint32_t positions[kSlice];
        for (const std::uint32_t group : groups) wide_position(group).store(&positions[group * kGroupSize]);
        // Plain loads are faster than a gather on many CPUs. The stores are volatile, or the compiler would assemble
        // a vector lane by lane.
        const std::uint8_t* bytes = table_.bytes();
        for (const std::size_t group : groups) {
            volatile std::int16_t* found = &stops[group * kGroupSize];
#pragma GCC unroll 32
            for (std::size_t i = 0; i < kGroupSize; ++i) found[i] = bytes[positions[group * kGroupSize + i]];
        }
    }

  private:
    /// A small table, such as any of two scores to 100, is searched with shuffles. Two groups share a vector of bytes.
    HWY_INLINE void shuffle(Groups groups, std::int16_t* stops) const {
        static_assert(race::StopTable::kLeastBytes == 512);
        for (std::size_t i = 0; i < groups.size(); i += 2) {
            const std::uint32_t first = groups[i];
            const std::uint32_t second = groups[std::min(i + 1, groups.size() - 1)];
            const I16 a = position(first);
            const I16 b = position(second);
            const U8 low = hn::BitCast(kU8, (a & splat16(0xFF)) | hn::ShiftLeft<8>(b));
            const U8 high = hn::BitCast(kU8, hn::ShiftRight<8>(a) | (b & splat16(0x100)));
            const I16 found =
                hn::BitCast(kI16, hn::IfThenElse(high == hn::Zero(kU8), select_byte<256>(table_.bytes(), low),
                                                 select_byte<256>(table_.bytes() + 256, low)));
            hn::Store(hn::ShiftRight<8>(found), kI16, &stops[second * kGroupSize]);
            hn::Store(found, kI16, &stops[first * kGroupSize]);
        }
    }

    /// A winner's level would be past the table.
    HWY_INLINE I16 level(I16 need) const { return splat16(goal_) - hn::Max(need, splat16(1)); }

    HWY_INLINE I16 last_level(std::size_t group) const {
        I16 need = needs_[last_digit_][group];
        for (int place = last_digit_ + 1; place < players_; ++place) need = hn::Min(need, needs_[place][group]);
        return level(need);
    }

    HWY_INLINE I16 position(std::size_t group) const {
        I16 digits = last_level(group);
        for (int place = last_digit_ - 1; place >= 0; --place)
            digits = digits * splat16(goal_) + level(needs_[place][group]);
        return digits;
    }

    HWY_INLINE Halves wide_position(std::size_t group) const {
        if (table_.positions() <= INT16_MAX) return widen(position(group));
        Halves digits = widen(last_level(group));
        for (int place = last_digit_ - 1; place >= 0; --place) {
            const Halves digit = widen(level(needs_[place][group]));
            for (const int i : {0, 1}) digits.half[i] = digits.half[i] * splat(goal_) + digit.half[i];
        }
        return digits;
    }

    const race::StopTable& table_;
    const I16* needs_[kMostPlayers];  // in playing order
    int goal_;
    int players_;
    int last_digit_;
};

}  // namespace dicelab::run_for_it::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
