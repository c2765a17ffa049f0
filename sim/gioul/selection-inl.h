// This file makes lists of some of a batch's games, a vector at a time.
#include <cstdint>

#if defined(DICELAB_SIM_GIOUL_SELECTION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DICELAB_SIM_GIOUL_SELECTION_INL_H
#undef DICELAB_SIM_GIOUL_SELECTION_INL_H
#else
#define DICELAB_SIM_GIOUL_SELECTION_INL_H
#endif

#include "sim/compress-inl.h"
#include "sim/gioul/lane_side-inl.h"

#if DICELAB_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace dicelab::gioul::HWY_NAMESPACE {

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
