// This file picks out some of a vector's lanes, as bits or packed side by side.
#include <array>
#include <bit>
#include <cstdint>

#if defined(DICELAB_SIM_COMPRESS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DICELAB_SIM_COMPRESS_INL_H
#undef DICELAB_SIM_COMPRESS_INL_H
#else
#define DICELAB_SIM_COMPRESS_INL_H
#endif

#include "sim/dice-inl.h"

#if DICELAB_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace dicelab::HWY_NAMESPACE {

HWY_INLINE U32 indices_from(std::size_t i) { return hn::Iota(kU32, 0) + splat(static_cast<std::uint32_t>(i)); }

HWY_INLINE Mask32 in_use(std::size_t i, std::size_t size) {
    return less(indices_from(i), splat(static_cast<std::uint32_t>(size)));
}

/// Returns a bit for each lane, the first lowest.
template <class D>
HWY_INLINE std::uint64_t bits_of(D d, hn::Mask<D> mask) {
    static_assert(std::endian::native == std::endian::little);
    std::uint64_t bits = 0;
    hn::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&bits));
    return bits;
}

/// Stores the wanted lanes together, and returns their count. The other lanes of a whole vector may be overwritten.
HWY_INLINE std::size_t compress(U32 values, Mask32 wanted, std::uint32_t* to) {
    if constexpr (kLanes > 8) {
        // The instruction that also stores is so slow on Zen 4 that it halves the speed of Gioul.
        hn::StoreU(hn::Compress(values, wanted), kU32, to);
        return hn::CountTrue(kU32, wanted);
    }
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

}  // namespace dicelab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
