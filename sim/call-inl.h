// This file computes one Philox call of sim/dice.h for a long list of sets, bit for bit. `LaneStream` suits a single
// vector, whose time is the latency of its rounds. Here several vectors overlap, so it pays to save instructions.
#include "sim/dice.h"

#if defined(DICELAB_SIM_CALL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DICELAB_SIM_CALL_INL_H
#undef DICELAB_SIM_CALL_INL_H
#else
#define DICELAB_SIM_CALL_INL_H
#endif

#include "sim/dice-inl.h"

#if DICELAB_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace dicelab::HWY_NAMESPACE {

class LaneCall {
  public:
    static constexpr std::size_t kVectors = 2;

    /// The lists supply the low half of `key.set`.
    LaneCall(const GameKey& key, Purpose purpose, std::uint32_t index) {
        const auto key_at = [&](int half, std::uint32_t round) {
            return static_cast<std::uint32_t>(key.seed >> 32 * half) + round * philox::kKeySteps[half];
        };
        // Half of the products of the first two rounds are the same for all sets.
        const std::uint64_t second = std::uint64_t{philox::kMultipliers[1]} * index;
        const std::uint64_t first =
            std::uint64_t{philox::kMultipliers[0]} * (high(second) ^ high(key.set) ^ key_at(0, 0));
        opening_[0] = pair(key.tag(purpose) ^ key_at(1, 0), high(first) ^ key_at(1, 1));
        opening_[1] = pair(static_cast<std::uint32_t>(second) ^ key_at(0, 1), key_at(0, 2));
        third_word_ = splat(static_cast<std::uint32_t>(first) ^ key_at(1, 2));
        for (std::uint32_t round = 3; kXorsThree && round < philox::kRounds; ++round) {
            for (const int half : {0, 1}) keys_[round][half] = splat(key_at(half, round));
        }
        for (std::uint32_t round = 3; !kXorsThree && round < philox::kRounds; round += 2) {
            for (const int half : {0, 1})
                keys_[round][half] =
                    pair(key_at(half, round), round + 1 < philox::kRounds ? key_at(half, round + 1) : 0);
        }
    }

    /// Vector i of `sets` gives entry i of `words`. Both arrays are used up to a multiple of `kVectors`.
    HWY_NOINLINE void draw(const std::uint32_t* sets, std::size_t vectors, LaneWords* words) const {
        for (std::size_t i = 0; i < vectors; i += kVectors) {
            LaneWords states[2 * kVectors]{};
#pragma GCC unroll 2
            for (std::size_t v = 0; v < kVectors; ++v) {
                const U32 some = hn::Load(kU32, &sets[(i + v) * kLanes]);
                states[2 * v] = first_rounds(some);
                states[2 * v + 1] = first_rounds(high_halves(some));
            }
#pragma GCC unroll 8
            for (int round = 2; round < philox::kRounds; ++round) {
#pragma GCC unroll 4
                for (LaneWords& state : states) state = next_round(state, round);
            }
#pragma GCC unroll 2
            for (std::size_t v = 0; v < kVectors; ++v) {
#pragma GCC unroll 4
                for (int word = 0; word < 4; ++word)
                    words[i + v].word[word] = interleave(states[2 * v].word[word], states[2 * v + 1].word[word]);
            }
        }
    }

  private:
    static constexpr hn::ScalableTag<std::uint64_t> kU64{};
    static constexpr bool kXorsThree = HWY_TARGET == HWY_AVX3;

    static std::uint32_t high(std::uint64_t value) { return static_cast<std::uint32_t>(value >> 32); }

    static HWY_INLINE U32 pair(std::uint32_t high_half, std::uint32_t low_half) {
        return hn::BitCast(kU32, hn::Set(kU64, std::uint64_t{high_half} << 32 | low_half));
    }

    static HWY_INLINE U32 high_halves(U32 v) { return hn::BitCast(kU32, hn::ShiftRight<32>(hn::BitCast(kU64, v))); }

    static HWY_INLINE U32 interleave(U32 even, U32 odd) {
        return hn::OddEven(hn::BitCast(kU32, hn::ShiftLeft<32>(hn::BitCast(kU64, odd))), even);
    }

    static HWY_INLINE U32 product(U32 word, int half) {
        return hn::BitCast(kU32, hn::MulEven(word, splat(philox::kMultipliers[half])));
    }

    HWY_INLINE LaneWords first_rounds(U32 sets) const {
        const U32 first = product(sets, 0) ^ opening_[0];
        const U32 second = product(high_halves(first), 1) ^ opening_[1];
        return {{high_halves(second), second, first, third_word_}};
    }

    /// The high half of a product meets this round's key, and the low half the next round's, so one xor serves both.
    /// Where an instruction xors three values, the keys cost nothing.
    HWY_INLINE LaneWords next_round(const LaneWords& in, int round) const {
        U32 first = product(in.word[0], 0);
        U32 second = product(in.word[2], 1);
        if (kXorsThree && round > 2) {
            const U32(&key)[2] = keys_[round];
            return {{hn::Xor3(high_halves(second), in.word[1], key[0]), second,
                     hn::Xor3(high_halves(first), in.word[3], key[1]), first}};
        }
        if (round % 2 == 1) {
            first = first ^ keys_[round][1];
            second = second ^ keys_[round][0];
        }
        return {{high_halves(second) ^ in.word[1], second, high_halves(first) ^ in.word[3], first}};
    }

    U32 opening_[2];
    U32 third_word_;
    U32 keys_[philox::kRounds][2];
};

}  // namespace dicelab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
