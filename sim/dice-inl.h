// This file computes the streams of sim/dice.h for a vector of sets, bit for bit.
#include <cstring>

#include "sim/dice.h"

#if defined(DICELAB_SIM_DICE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DICELAB_SIM_DICE_INL_H
#undef DICELAB_SIM_DICE_INL_H
#else
#define DICELAB_SIM_DICE_INL_H
#endif

#include <hwy/highway.h>

// Highway's one-lane fallback lacks operations that the kernels need; the plain engines serve there.
#undef DICELAB_HAS_LANES
#define DICELAB_HAS_LANES (HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128)

#if DICELAB_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace dicelab::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<std::uint32_t> kU32;
inline constexpr hn::ScalableTag<std::int32_t> kI32;
inline constexpr std::size_t kLanes = hn::MaxLanes(kU32);
using U32 = hn::Vec<decltype(kU32)>;
using I32 = hn::Vec<decltype(kI32)>;
using Mask32 = hn::Mask<decltype(kU32)>;

struct LaneWords {
    U32 word[4];

    std::uint32_t at(std::size_t index, std::size_t lane) const {
        std::uint32_t value = 0;
        std::memcpy(&value, reinterpret_cast<const char*>(&word[index]) + lane * sizeof value, sizeof value);
        return value;
    }
};

HWY_INLINE U32 splat(std::uint32_t value) { return hn::Set(kU32, value); }

HWY_INLINE Mask32 is_zero(U32 v) { return v == hn::Zero(kU32); }

/// Compares the lanes as signed numbers, which x86 compares in one instruction.
HWY_INLINE Mask32 less(U32 a, U32 b) { return hn::RebindMask(kU32, hn::BitCast(kI32, a) < hn::BitCast(kI32, b)); }

/// Applies `below` of sim/dice.h to each lane.
HWY_INLINE U32 below(U32 word, U32 n) {
    return hn::ShiftRight<kFractionBits>(hn::Mul(hn::ShiftRight<32 - kFractionBits>(word), n));
}

class LaneStream {
  public:
    /// The lanes supply the low half of `key.set`.
    LaneStream(const GameKey& key, Purpose purpose)
        : set_high_(static_cast<std::uint32_t>(key.set >> 32)), tag_(key.tag(purpose)) {
        for (std::uint32_t round = 0; round < kRounds; ++round) {
            keys_[round][0] = splat(static_cast<std::uint32_t>(key.seed) + round * philox::kKeySteps[0]);
            keys_[round][1] = splat(static_cast<std::uint32_t>(key.seed >> 32) + round * philox::kKeySteps[1]);
        }
    }

    /// Products are 64 bits wide, so the even and the odd sets each run in 64-bit lanes, whose high halves carry
    /// junk that the next multiplication ignores. That needs no shuffling between rounds.
    HWY_INLINE LaneWords call(U32 sets, U32 indices) const {
        LaneWords even{{sets, splat(set_high_), indices, splat(tag_)}};
        LaneWords odd{{high_halves(sets), splat(set_high_), high_halves(indices), splat(tag_)}};
#pragma GCC unroll 10
        for (const auto& key : keys_) {
            even = round(even, key);
            odd = round(odd, key);
        }
        for (int i = 0; i < 4; ++i) {
            even.word[i] =
                hn::OddEven(hn::BitCast(kU32, hn::ShiftLeft<32>(hn::BitCast(kU64, odd.word[i]))), even.word[i]);
        }
        return even;
    }

    HWY_INLINE LaneWords call(U32 sets, std::uint32_t index) const { return call(sets, splat(index)); }

  private:
    static constexpr std::uint32_t kRounds = philox::kRounds;
    static constexpr hn::ScalableTag<std::uint64_t> kU64{};

    static HWY_INLINE U32 high_halves(U32 v) { return hn::BitCast(kU32, hn::ShiftRight<32>(hn::BitCast(kU64, v))); }

    static HWY_INLINE LaneWords round(const LaneWords& in, const U32 (&key)[2]) {
        const U32 first = hn::BitCast(kU32, hn::MulEven(in.word[0], splat(philox::kMultipliers[0])));
        const U32 second = hn::BitCast(kU32, hn::MulEven(in.word[2], splat(philox::kMultipliers[1])));
        return {
            {high_halves(second) ^ (in.word[1] ^ key[0]), second, high_halves(first) ^ (in.word[3] ^ key[1]), first}};
    }

    U32 keys_[kRounds][2];
    std::uint32_t set_high_;
    std::uint32_t tag_;
};

}  // namespace dicelab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
