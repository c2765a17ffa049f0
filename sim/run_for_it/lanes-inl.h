// The narrow vectors on which Run For It is played.
#include <cstdint>

#if defined(DICELAB_SIM_RUN_FOR_IT_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DICELAB_SIM_RUN_FOR_IT_LANES_INL_H
#undef DICELAB_SIM_RUN_FOR_IT_LANES_INL_H
#else
#define DICELAB_SIM_RUN_FOR_IT_LANES_INL_H
#endif

#include "sim/dice-inl.h"

#if DICELAB_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace dicelab::run_for_it::HWY_NAMESPACE {

using namespace dicelab::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace): this target's own vector types

inline constexpr hn::ScalableTag<std::uint8_t> kU8;
inline constexpr hn::ScalableTag<std::uint16_t> kU16;
inline constexpr hn::ScalableTag<std::int16_t> kI16;
using U8 = hn::Vec<decltype(kU8)>;
using I16 = hn::Vec<decltype(kI16)>;

/// The sets that are played together, one in each 16-bit lane.
inline constexpr std::size_t kGroupSize = 2 * kLanes;

/// The sets that are in play at once; their state stays in the first-level cache.
inline constexpr std::size_t kSlice = 256;
inline constexpr std::size_t kGroups = kSlice / kGroupSize;

HWY_INLINE I16 splat16(int value) { return hn::Set(kI16, static_cast<std::int16_t>(value)); }

struct Halves {
    U32 half[2];

    HWY_INLINE void store(std::uint32_t* to) const {
        hn::Store(half[0], kU32, to);
        hn::Store(half[1], kU32, to + kLanes);
    }
};

HWY_INLINE Halves widen(I16 values) {
    constexpr hn::Half<decltype(kI16)> kHalf;
    return {{hn::BitCast(kU32, hn::PromoteTo(kI32, hn::LowerHalf(kHalf, values))),
             hn::BitCast(kU32, hn::PromoteTo(kI32, hn::UpperHalf(kHalf, values)))}};
}

/// `table[index % kSize]` in every byte: a shuffle for each 16 entries, and a tree of choices between them.
template <std::size_t kSize>
HWY_INLINE U8 select_byte(const std::uint8_t* table, U8 index) {
    if constexpr (kSize == 16) {
        return hn::TableLookupBytes(hn::LoadDup128(kU8, table), index & hn::Set(kU8, 15));
    } else {
        return hn::IfThenElse(hn::TestBit(index, hn::Set(kU8, kSize / 2)),
                              select_byte<kSize / 2>(table + kSize / 2, index), select_byte<kSize / 2>(table, index));
    }
}

}  // namespace dicelab::run_for_it::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
