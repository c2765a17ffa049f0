// This file makes lists of some of a batch's games, a vector at a time.
#include <array>

#if defined(DICELAB_SIM_GIOUL_SELECTION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DICELAB_SIM_GIOUL_SELECTION_INL_H
#undef DICELAB_SIM_GIOUL_SELECTION_INL_H
#else
#define DICELAB_SIM_GIOUL_SELECTION_INL_H
#endif

#include "sim/gioul/lane_side-inl.h"

#if DICELAB_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace dicelab::gioul::HWY_NAMESPACE {

HWY_INLINE U32 indices_from(std::size_t i) { return hn::Iota(kU32, 0) + splat(static_cast<std::uint32_t>(i)); }

HWY_INLINE Mask32 in_use(std::size_t i, std::size_t size) {
    return less(indices_from(i), splat(static_cast<std::uint32_t>(size)));
}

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

/// Lists some of the games, each with a tag, such as the numbers that it has to play.
struct Selection {
    static constexpr int kTagShift = 16;
    static constexpr std::uint32_t kLaneBits = (1U << kTagShift) - 1;

    Column entries;
    std::size_t size = 0;

    static std::uint32_t lane(std::uint32_t entry) { return entry & kLaneBits; }
    static std::uint32_t tag(std::uint32_t entry) { return entry >> kTagShift; }

    /// Keeps the size in a register while it adds entries, which a store of a vector would otherwise prevent.
    class Filler {
      public:
        explicit Filler(Selection& selection, std::size_t kept = 0) : selection_(selection), size_(kept) {}
        ~Filler() { selection_.size = size_; }
        Filler(const Filler&) = delete;
        Filler& operator=(const Filler&) = delete;

        HWY_INLINE void add(Mask32 wanted, U32 lanes, U32 tags) {
            size_ += compress(lanes | hn::ShiftLeft<kTagShift>(tags), wanted, &selection_.entries[size_]);
        }

      private:
        Selection& selection_;
        std::size_t size_;
    };

    /// Appends those entries of `other` whose tags are wanted, in their order.
    template <class Wanted>
    HWY_INLINE void append_from(const Selection& other, Wanted wanted) {
        Filler filler(*this, size);
        for (std::size_t i = 0, end = other.size; i < end; i += kLanes) {
            const U32 some = load(other.entries, i);
            filler.add(hn::And(wanted(hn::ShiftRight<kTagShift>(some)), in_use(i, end)), some, hn::Zero(kU32));
        }
    }
};

}  // namespace dicelab::gioul::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
