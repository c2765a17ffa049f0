// This file computes `ChainTable::draw` for a batch of sets, eight turns at a time.
#include <bit>
#include <span>
#include <vector>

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

/// A `TurnBytes` has a row for each turn of a Philox call.
using TurnBytes = std::array<Bytes, ChainTable::kTurnsPerCall>;

class LaneChains {
  public:
    explicit LaneChains(const ChainTable& table) : table_(table) {}

    /// `sets` are whole groups from `batch`, and `words` are call number `call` of their dice.
    void draw(const Batch& batch, std::span<const std::uint32_t> sets, std::uint32_t call, const LaneWords* words,
              TurnBytes& chains) {
        ties_.clear();
        for (std::uint32_t turn = 0; turn < ChainTable::kTurnsPerCall; turn += kTurnsPerWord) {
            const std::size_t tied = pick({words, sets.size() / kLanes}, turn / kTurnsPerWord * 2);
            for (const std::uint32_t vector : std::span(tied_vectors_, tied)) {
                for (std::uint64_t left = tied_bytes_[vector]; left != 0; left &= left - 1) {
                    const std::uint32_t byte = vector * kGroupSize + std::countr_zero(left);
                    ties_.push_back({byte / kTurnsPerWord, turn + byte % kTurnsPerWord});
                }
            }
            sort_by_turn(sets.size(), &chains[turn]);
        }
        for (std::size_t first = 0; first < ties_.size(); first += kLanes)
            settle(std::span(ties_).subspan(first, std::min(kLanes, ties_.size() - first)), batch, sets, call, words,
                   chains);
    }

  private:
    static constexpr std::uint32_t kTurnsPerWord = 4;
    static constexpr std::size_t kVectors = kBatchSize / kLanes;

    /// A tie is a draw that needs the refinement stream.
    struct Tie {
        std::uint32_t place;  // This is the place of its set.
        std::uint32_t turn;   // This counts within the call.
    };

    /// Picks four turns for each set from the words `pair` and `pair` + 1. It lists the vectors with ties without a
    /// branch, and returns their count.
    HWY_NOINLINE std::size_t pick(std::span<const LaneWords> words, std::uint32_t pair) {
        // Copies can stay in registers, since no store below can change them.
        const auto low_bytes = table_.low_bytes();
        const auto high_bytes = table_.high_bytes();
        const U8 column_bits = hn::Set(kU8, ChainTable::kColumnBits);
        std::size_t ties = 0;
        for (std::size_t i = 0; i < words.size(); ++i) {
            const U8 low = hn::BitCast(kU8, words[i].word[pair]);
            const U8 high = hn::BitCast(kU8, words[i].word[pair + 1]);
            const U8 table_low = select_byte<kChains>(low_bytes.data(), low);
            const U8 table_high = select_byte<kChains>(high_bytes.data(), low);
            // The leading byte decides unless it ties. Ties in all ten bits are settled later, so `low` may be
            // compared whole.
            const auto level = high == table_high;
            const auto keeps = hn::IfThenElse(level, low, high) < hn::IfThenElse(level, table_low, table_high);
            hn::Store(hn::IfThenElse(keeps, low, table_low) & column_bits, kU8, &picked_[i * kGroupSize]);
            const std::uint64_t tied = bits_of(kU8, hn::And(level, (low | column_bits) == (table_low | column_bits)));
            tied_bytes_[i] = tied;
            tied_vectors_[ties] = i;
            ties += tied != 0 ? 1 : 0;
        }
        return ties;
    }

    /// Settles up to a vector of ties with one Philox call.
    HWY_NOINLINE void settle(std::span<const Tie> ties, const Batch& batch, std::span<const std::uint32_t> sets,
                             std::uint32_t call, const LaneWords* words, TurnBytes& chains) const {
        alignas(64) std::uint32_t own_sets[kLanes]{};
        alignas(64) std::uint32_t calls[kLanes]{};
        for (std::size_t i = 0; i < ties.size(); ++i) {
            own_sets[i] = sets[ties[i].place];
            calls[i] = (call * ChainTable::kTurnsPerCall + ties[i].turn) / 4;
        }
        const LaneWords refinements =
            LaneStream(batch.key, Purpose::refinement).call(hn::Load(kU32, own_sets), hn::Load(kU32, calls));
        for (std::size_t i = 0; i < ties.size(); ++i) {
            const std::uint32_t place = ties[i].place;
            const std::uint32_t turn = ties[i].turn;
            const auto byte_of = [&](std::uint32_t word) HWY_ATTR {
                return words[place / kLanes].at(turn / kTurnsPerWord * 2 + word, place % kLanes) >>
                           8 * (turn % kTurnsPerWord) &
                       0xFF;
            };
            chains[turn][place] =
                static_cast<std::uint8_t>(table_.pick(byte_of(0), byte_of(1), refinements.at(turn % 4, i)));
        }
    }

    HWY_NOINLINE void sort_by_turn(std::size_t size, Bytes* chains) const {
        for (std::size_t i = 0; i < size; i += kGroupSize) {
            U8 turns[kTurnsPerWord];
            hn::LoadInterleaved4(kU8, &picked_[i * kTurnsPerWord], turns[0], turns[1], turns[2], turns[3]);
            for (std::uint32_t turn = 0; turn < kTurnsPerWord; ++turn) hn::Store(turns[turn], kU8, &chains[turn][i]);
        }
    }

    alignas(64) std::uint8_t picked_[kBatchSize * kTurnsPerWord];
    std::uint64_t tied_bytes_[kVectors];  // Each vector has a bit for each byte that ties.
    std::uint32_t tied_vectors_[kVectors];
    std::vector<Tie> ties_;
    const ChainTable& table_;
};

}  // namespace dicelab::run_for_it::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
