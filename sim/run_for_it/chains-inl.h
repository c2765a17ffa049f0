// `ChainTable::draw` for a vector of sets, eight turns at a time.
#include "sim/engine.h"
#include "sim/run_for_it/chains.h"

#if defined(DICELAB_SIM_RUN_FOR_IT_CHAINS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DICELAB_SIM_RUN_FOR_IT_CHAINS_INL_H
#undef DICELAB_SIM_RUN_FOR_IT_CHAINS_INL_H
#else
#define DICELAB_SIM_RUN_FOR_IT_CHAINS_INL_H
#endif

#include "sim/run_for_it/lanes-inl.h"

#if DICELAB_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace dicelab::run_for_it::HWY_NAMESPACE {

class LaneChains {
  public:
    LaneChains(const ChainTable& table, const Batch& batch)
        : dice_(batch.key, Purpose::dice), table_(table), batch_(batch) {}

    /// The chains of the group that begins at entry `first` of the batch, for the turns of one Philox call.
    HWY_INLINE void draw(std::size_t first, std::uint32_t call, I16 (&chains)[ChainTable::kTurnsPerCall]) const {
        const LaneWords words[2] = {dice_.call(hn::Load(kU32, &batch_.sets[first]), call),
                                    dice_.call(hn::Load(kU32, &batch_.sets[first + kLanes]), call)};
        for (std::uint32_t pair = 0; pair < 4; pair += 2) {
            const std::uint32_t turn = call * ChainTable::kTurnsPerCall + 2 * pair;
            const auto lower = hn::BitCast(kU16, pick(words[0].word[pair], words[0].word[pair + 1], first, turn));
            const auto upper =
                hn::BitCast(kU16, pick(words[1].word[pair], words[1].word[pair + 1], first + kLanes, turn));
            const auto early = hn::ConcatEven(kU16, upper, lower);
            const auto late = hn::ConcatOdd(kU16, upper, lower);
            chains[2 * pair] = hn::BitCast(kI16, early & hn::Set(kU16, 0xFF));
            chains[2 * pair + 1] = hn::BitCast(kI16, hn::ShiftRight<8>(early));
            chains[2 * pair + 2] = hn::BitCast(kI16, late & hn::Set(kU16, 0xFF));
            chains[2 * pair + 3] = hn::BitCast(kI16, hn::ShiftRight<8>(late));
        }
    }

  private:
    /// Four turns for each 32-bit lane, a byte each.
    HWY_INLINE U8 pick(U32 low_word, U32 high_word, std::size_t first, std::uint32_t turn) const {
        const U8 low = hn::BitCast(kU8, low_word);
        const U8 high = hn::BitCast(kU8, high_word);
        const U8 table_low = select_byte<kChains>(table_.low_bytes().data(), low);
        const U8 table_high = select_byte<kChains>(table_.high_bytes().data(), low);
        const U8 column_bits = hn::Set(kU8, ChainTable::kColumnBits);
        // The leading byte decides unless it ties. Ties in all ten bits are settled below, so `low` may be compared
        // whole.
        const auto level = high == table_high;
        const auto keeps = hn::IfThenElse(level, low, high) < hn::IfThenElse(level, table_low, table_high);
        const U8 chains = hn::IfThenElse(keeps, low, table_low) & column_bits;
        const auto tied = hn::And(level, (low | column_bits) == (table_low | column_bits));
        return HWY_LIKELY(hn::AllFalse(kU8, tied)) ? chains : settle(chains, hn::VecFromMask(kU8, tied), first, turn);
    }

    HWY_NOINLINE U8 settle(U8 chains, U8 tied, std::size_t first, std::uint32_t turn) const {
        const U8 places = hn::Iota(kU8, 0);
        for (auto left = hn::MaskFromVec(tied); !hn::AllFalse(kU8, left);) {
            const auto byte = static_cast<std::uint8_t>(hn::FindFirstTrue(kU8, left));
            const GameKey key = batch_.key_of(batch_.sets[first + byte / 4]);
            Stream dice(key, Purpose::dice);
            const auto here = places == hn::Set(kU8, byte);
            chains = hn::IfThenElse(here, hn::Set(kU8, table_.draw(key, dice, turn + byte % 4)), chains);
            left = hn::AndNot(here, left);
        }
        return chains;
    }

    LaneStream dice_;
    const ChainTable& table_;
    const Batch& batch_;
};

}  // namespace dicelab::run_for_it::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
