#include "strategies/gioul/expert/inference.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "sim/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "strategies/gioul/expert/inference.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace dicelab::gioul::HWY_NAMESPACE {
namespace {

constexpr std::int16_t kLargestSum = (1 << kWeightBits) - 1;
constexpr int kProductShift = 2 * kWeightBits - kInputBits;

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

void update(const NetworkWeights& weights, const Sums& before, RowSpan on, RowSpan off, Sums& after) {
    Sums sums = before;
    for (const int row : on) {
        for (int i = 0; i < kSums; ++i) sums[i] = static_cast<std::int16_t>(sums[i] + weights.rows[row][i]);
    }
    for (const int row : off) {
        for (int i = 0; i < kSums; ++i) sums[i] = static_cast<std::int16_t>(sums[i] - weights.rows[row][i]);
    }
    after = sums;
}

LogOdds evaluate(const NetworkWeights& weights, const Sums& before, const RowChanges& changes, const Summary& summary,
                 const Head& head, HiddenUnits& units) {
    Sums sums;
    update(weights, before, changes.on, changes.off, sums);
    const auto clipped = [&](int i) { return std::clamp<std::int16_t>(sums[i], 0, kLargestSum); };
    const auto bytes = std::bit_cast<std::array<std::uint8_t, kSummarySize>>(summary);
    std::array<std::int16_t, kHiddenInputs> inputs{};
    for (int i = 0; i < kProducts; ++i) {
        inputs[i] = static_cast<std::int16_t>(clipped(i) * clipped(kProducts + i) >> kProductShift);
    }
    for (int i = 0; i < kSummarySize; ++i) {
        inputs[kProducts + i] = static_cast<std::int16_t>(bytes[i] * kSummaryScales[i]);
    }

    // The two inputs of a pair are summed apart, which lets the compiler use what vectors the build has.
    std::array<std::array<std::int32_t, 2>, kHiddenUnits> halves{};
    for (int i = 0; i < kHiddenInputs; i += 2) {
        const std::int16_t* pairs = &head.hidden[Head::hidden_index(0, i)];
        for (auto& half : halves) {
            half[0] += inputs[i] * *pairs++;
            half[1] += inputs[i + 1] * *pairs++;
        }
    }
    LogOdds log_odds{};
    for (int k = 0; k < kOutputs; ++k) log_odds[k] = head.output_bias[k] << kWeightBits;
    for (int unit = 0; unit < kHiddenUnits; ++unit) {
        const int total = ((halves[unit][0] + halves[unit][1]) >> kInputBits) + head.hidden_bias[unit];
        units[unit] = std::clamp(total, 0, kLargestHiddenUnit);
        for (int k = 0; k < kOutputs; ++k) log_odds[k] += units[unit] * head.output[k][unit];
    }
    return log_odds;
}

#else

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<std::int16_t> kShorts;
constexpr hn::ScalableTag<std::int32_t> kInts;
constexpr hn::Rebind<std::int16_t, decltype(kInts)> kNarrowInts;
using Shorts = hn::Vec<decltype(kShorts)>;
using Ints = hn::Vec<decltype(kInts)>;
constexpr int kShortLanes = hn::MaxLanes(kShorts);
constexpr int kIntLanes = hn::MaxLanes(kInts);

/// So many vectors of each half of the sums stay in registers while the rows go by.
constexpr int kTile = 4;
using Tile = Shorts[2 * kTile];

constexpr int place_in_tile(int v) { return v / kTile * kProducts + v % kTile * kShortLanes; }

HWY_INLINE void sum_tile(const NetworkWeights& weights, const Sums& before, RowSpan on, RowSpan off, int first,
                         Tile& tile) {
    for (int v = 0; v < 2 * kTile; ++v) tile[v] = hn::Load(kShorts, &before[first + place_in_tile(v)]);
    for (const int row : on) {
        const std::int16_t* values = &weights.rows[row][first];
        for (int v = 0; v < 2 * kTile; ++v) tile[v] += hn::Load(kShorts, values + place_in_tile(v));
    }
    for (const int row : off) {
        const std::int16_t* values = &weights.rows[row][first];
        for (int v = 0; v < 2 * kTile; ++v) tile[v] -= hn::Load(kShorts, values + place_in_tile(v));
    }
}

void update(const NetworkWeights& weights, const Sums& before, RowSpan on, RowSpan off, Sums& after) {
    for (int first = 0; first < kProducts; first += kTile * kShortLanes) {
        Tile tile;
        sum_tile(weights, before, on, off, first, tile);
        for (int v = 0; v < 2 * kTile; ++v) hn::Store(tile[v], kShorts, &after[first + place_in_tile(v)]);
    }
}

HWY_INLINE Shorts product(Shorts a, Shorts b) {
    const auto clipped = [](Shorts v) { return hn::Min(hn::Max(v, hn::Zero(kShorts)), hn::Set(kShorts, kLargestSum)); };
    return hn::MulHigh(hn::ShiftLeft<16 - kProductShift>(clipped(a)), clipped(b));
}

HWY_INLINE void scale_summary(const Summary& summary, std::int16_t* inputs) {
    const hn::Full128<std::int16_t> shorts;
    const hn::Full64<std::uint8_t> bytes;
    for (std::size_t side = 0; side < 2; ++side) {
        const auto counts =
            hn::PromoteTo(shorts, hn::LoadU(bytes, reinterpret_cast<const std::uint8_t*>(&summary[side])));
        hn::Store(counts * hn::LoadU(shorts, &kSummaryScales[8 * side]), shorts, inputs + 8 * side);
    }
}

HWY_INLINE Ints widen(const std::int16_t* values) { return hn::PromoteTo(kInts, hn::LoadU(kNarrowInts, values)); }

/// Returns a bit for each pair of the products that is not 0.
HWY_INLINE std::uint64_t live_pairs(Shorts products) {
    std::uint8_t bytes[8]{};
    hn::StoreMaskBits(kInts, hn::Gt(hn::BitCast(kInts, products), hn::Zero(kInts)), bytes);
    return kIntLanes > 8 ? bytes[0] | bytes[1] << 8 : bytes[0];
}

constexpr int kVectors = kHiddenUnits / kIntLanes;

HWY_INLINE void add_pair(const Head& head, const std::int16_t* inputs, std::size_t place, Ints* totals, Ints* spare) {
    std::int32_t pair = 0;
    std::memcpy(&pair, inputs + 2 * place, sizeof pair);
    const Shorts both = hn::BitCast(kShorts, hn::Set(kInts, pair));
    const std::int16_t* weights = &head.hidden[2 * place * kHiddenUnits];
    HWY_UNROLL(8)
    for (int v = 0; v < kVectors; ++v, weights += kShortLanes)
        totals[v] = hn::ReorderWidenMulAccumulate(kInts, both, hn::Load(kShorts, weights), totals[v], spare[v]);
}

/// More than half of the pairs of products are 0, so only the `live` ones are multiplied.
HWY_INLINE LogOdds upper_layers(const Head& head, const std::int16_t* inputs, std::uint64_t live, HiddenUnits& units) {
    static_assert(kProducts / 2 == 64);
    Ints totals[kVectors];
    Ints spare[kVectors];
    HWY_UNROLL(8)
    for (int v = 0; v < kVectors; ++v) totals[v] = spare[v] = hn::Zero(kInts);
    HWY_UNROLL(8)
    for (std::size_t place = kProducts / 2; place < kHiddenInputs / 2; ++place)
        add_pair(head, inputs, place, totals, spare);
    for (; live != 0; live &= live - 1) add_pair(head, inputs, std::countr_zero(live), totals, spare);
    Ints outputs[kOutputs] = {hn::Zero(kInts), hn::Zero(kInts), hn::Zero(kInts)};
    HWY_UNROLL(8)
    for (int v = 0; v < kVectors; ++v) {
        const int unit = v * kIntLanes;
        const Ints total = hn::ShiftRight<kInputBits>(hn::RearrangeToOddPlusEven(totals[v], spare[v])) +
                           widen(&head.hidden_bias[unit]);
        const Ints active = hn::Min(hn::Max(total, hn::Zero(kInts)), hn::Set(kInts, kLargestHiddenUnit));
        hn::Store(active, kInts, &units[unit]);
        for (int k = 0; k < kOutputs; ++k) outputs[k] += active * widen(&head.output[k][unit]);
    }
    LogOdds log_odds{};
    for (int k = 0; k < kOutputs; ++k) {
        log_odds[k] = hn::GetLane(hn::SumOfLanes(kInts, outputs[k])) + (head.output_bias[k] << kWeightBits);
    }
    return log_odds;
}

LogOdds evaluate(const NetworkWeights& weights, const Sums& before, const RowChanges& changes, const Summary& summary,
                 const Head& head, HiddenUnits& units) {
    HWY_ALIGN std::int16_t inputs[kHiddenInputs];
    std::uint64_t live = 0;
    for (int first = 0; first < kProducts; first += kTile * kShortLanes) {
        Tile tile;
        sum_tile(weights, before, changes.on, changes.off, first, tile);
        for (int v = 0; v < kTile; ++v) {
            const Shorts products = product(tile[v], tile[kTile + v]);
            hn::Store(products, kShorts, &inputs[first + v * kShortLanes]);
            live |= live_pairs(products) << (first + v * kShortLanes) / 2;
        }
    }
    scale_summary(summary, &inputs[kProducts]);
    return upper_layers(head, inputs, live, units);
}

#endif
}  // namespace
}  // namespace dicelab::gioul::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicelab::gioul {

HWY_EXPORT(update);
HWY_EXPORT(evaluate);

Inference Inference::on(Isa isa) { return {DICELAB_FOR_TARGET(update, isa), DICELAB_FOR_TARGET(evaluate, isa)}; }

}  // namespace dicelab::gioul
#endif
