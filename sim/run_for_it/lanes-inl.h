// This file defines the narrow vectors on which Run For It is played.
#include <array>
#include <cstdint>

#include "sim/engine.h"

#if defined(DICELAB_SIM_RUN_FOR_IT_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DICELAB_SIM_RUN_FOR_IT_LANES_INL_H
#undef DICELAB_SIM_RUN_FOR_IT_LANES_INL_H
#else
#define DICELAB_SIM_RUN_FOR_IT_LANES_INL_H
#endif

#include "sim/compress-inl.h"

#if DICELAB_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace dicelab::run_for_it::HWY_NAMESPACE {

using namespace dicelab::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace): this target's own vector types

inline constexpr hn::ScalableTag<std::uint8_t> kU8;
inline constexpr hn::ScalableTag<std::int16_t> kI16;
using U8 = hn::Vec<decltype(kU8)>;
using I16 = hn::Vec<decltype(kI16)>;

/// Games are played in whole groups: as many as a vector has bytes.
inline constexpr std::size_t kGroupSize = hn::MaxLanes(kU8);

constexpr std::size_t whole_groups(std::size_t games) { return (games + kGroupSize - 1) / kGroupSize * kGroupSize; }

/// Holds a number for each game of a batch. The padding keeps rows out of each other's way in the cache.
template <class Lane>
struct alignas(64) Row : std::array<Lane, kBatchSize + kPadding> {};

using Bytes = Row<std::uint8_t>;

/// Loads a vector of `d` from numbers that are as wide as its lanes, or narrower.
template <class D, class Number>
HWY_INLINE hn::Vec<D> load_as(D d, const Number* from) {
    const auto numbers = hn::Load(hn::Rebind<Number, D>(), from);
    if constexpr (sizeof(Number) == sizeof(hn::TFromD<D>)) {
        return hn::BitCast(d, numbers);
    } else {
        return hn::PromoteTo(d, numbers);
    }
}

/// Returns `table[index % kSize]` in every byte. It takes a shuffle for each 16 entries, and a tree of choices between
/// them.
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
