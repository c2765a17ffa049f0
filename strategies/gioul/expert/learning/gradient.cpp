#include "strategies/gioul/expert/learning/gradient.h"

#include <algorithm>
#include <bit>

#include "sim/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "strategies/gioul/expert/learning/gradient.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace dicelab::gioul::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, AdamStep::kLanes> kF32;
constexpr int kFloatLanes = hn::MaxLanes(kF32);
using F32 = hn::Vec<decltype(kF32)>;

constexpr float kSumUnit = 1.0F / (1 << kWeightBits);
constexpr float kInputUnit = 1.0F / (1 << kInputBits);

HWY_INLINE F32 load(const float* values) { return hn::LoadU(kF32, values); }
HWY_INLINE F32 all(float value) { return hn::Set(kF32, value); }

HWY_INLINE void add_multiple(float factor, const float* values, int size, float* total) {
    for (int i = 0; i < size; i += kFloatLanes)
        hn::StoreU(load(total + i) + all(factor) * load(values + i), kF32, total + i);
}

HWY_INLINE F32 clipped(const std::int16_t* sums) {
    constexpr hn::RebindToSigned<decltype(kF32)> kInts;
    constexpr hn::Rebind<std::int16_t, decltype(kF32)> kShorts;
    const F32 values = hn::ConvertTo(kF32, hn::PromoteTo(kInts, hn::LoadU(kShorts, sums))) * all(kSumUnit);
    return hn::Min(hn::Max(values, hn::Zero(kF32)), all(1));
}

/// A slope passes only where the sum was not clipped.
HWY_INLINE F32 unless_clipped(F32 sum, F32 slope) {
    return hn::IfThenElseZero(hn::And(sum > hn::Zero(kF32), sum < all(1)), slope);
}

void trace_head(const Parameters& parameters, const Estimator& estimator, const Sums& sums, const Example& example,
                Trace& trace) {
    HiddenUnits units;
    const Chances miss =
        Chances::from(estimator.evaluate(sums, {}, example.summary, example.head, units)) - example.target;
    const auto share = [](std::int32_t chance) { return static_cast<float>(chance) / Chances::kCertain; };
    trace.at_outputs = {share(miss.win), kDoubleResultWeight * share(miss.double_win),
                        kDoubleResultWeight * share(miss.double_loss)};
    trace.at_units = {};
    for (int k = 0; k < kOutputs; ++k) {
        add_multiple(trace.at_outputs[k], &parameters.values[Parameters::place_of_output(example.head, k)],
                     kHiddenUnits, trace.at_units.data());
    }
    for (int unit = 0; unit < kHiddenUnits; ++unit) {
        trace.units[unit] = kSumUnit * static_cast<float>(units[unit]);
        trace.at_units[unit] *= static_cast<float>(static_cast<unsigned>(units[unit] - 1) < kLargestHiddenUnit - 1);
    }
    trace.units[kHiddenUnits] = 1;
}

/// Returns a bit for each unit that has a slope.
HWY_INLINE std::uint32_t live_units(const Trace& trace) {
    std::uint32_t live = 0;
    for (int unit = 0; unit < kHiddenUnits; ++unit) live |= std::uint32_t{trace.at_units[unit] != 0} << unit;
    return live;
}

void trace_sums(const Parameters& parameters, const Sums& sums, const Example& example, Trace& trace) {
    constexpr int kVectors = 8;
    const std::uint32_t live = live_units(trace);
    for (int first = 0; first < kProducts; first += kVectors * kFloatLanes) {
        F32 at_products[kVectors];
        for (F32& slope : at_products) slope = hn::Zero(kF32);
        for (std::uint32_t left = live; left != 0; left &= left - 1) {
            const int unit = std::countr_zero(left);
            const float* weights = &parameters.values[Parameters::place_of_unit(example.head, unit) + first];
            for (int v = 0; v < kVectors; ++v)
                at_products[v] = at_products[v] + all(trace.at_units[unit]) * load(weights + v * kFloatLanes);
        }
        for (int v = 0, i = first; v < kVectors; ++v, i += kFloatLanes) {
            const F32 one = clipped(&sums[i]);
            const F32 other = clipped(&sums[kProducts + i]);
            hn::StoreU(one * other, kF32, &trace.inputs[i]);
            hn::StoreU(unless_clipped(one, at_products[v] * other), kF32, &trace.at_sums[i]);
            hn::StoreU(unless_clipped(other, at_products[v] * one), kF32, &trace.at_sums[kProducts + i]);
        }
    }
    const auto bytes = std::bit_cast<std::array<std::uint8_t, kSummarySize>>(example.summary);
    for (int i = 0; i < kSummarySize; ++i)
        trace.inputs[kProducts + i] = kInputUnit * static_cast<float>(bytes[i] * kSummaryScales[i]);
    trace.inputs[kHiddenInputs] = 1;
}

void trace_lesson(const Parameters& parameters, const Estimator& estimator, Lesson& lesson) {
    const std::size_t count = lesson.examples.size();
    if (lesson.traces.size() < count) lesson.traces.resize(count);
    lesson.squared_error = 0;
    Sums sums{};
    for (std::size_t n = 0; n < count; ++n) {
        const Example& example = lesson.examples[n];
        Trace& trace = lesson.traces[n];
        estimator.update(sums, example.on, example.off, sums);
        trace_head(parameters, estimator, sums, example, trace);
        trace_sums(parameters, sums, example, trace);
        lesson.squared_error += double{trace.at_outputs[0]} * trace.at_outputs[0];
    }
    for (std::size_t n = count; n-- > 1;)
        add_multiple(1, lesson.traces[n].at_sums.data(), kSums, lesson.traces[n - 1].at_sums.data());
}

void add_slice(const Lesson& lesson, int slice, Parameters& gradient) {
    constexpr int kVectors = kSliceWidth / kFloatLanes;
    const int first = slice * kSliceWidth;
    float* const totals = &gradient.values[first];
    for (std::size_t n = 0; n < lesson.examples.size(); ++n) {
        F32 slopes[kVectors];
        for (int v = 0; v < kVectors; ++v) slopes[v] = load(&lesson.traces[n].at_sums[first + v * kFloatLanes]);
        for (const int row : lesson.examples[n].on) {
            float* total = totals + Parameters::place_of_row(row);
            for (int v = 0; v < kVectors; ++v, total += kFloatLanes) hn::StoreU(load(total) + slopes[v], kF32, total);
        }
        for (const int row : lesson.examples[n].off) {
            float* total = totals + Parameters::place_of_row(row);
            for (int v = 0; v < kVectors; ++v, total += kFloatLanes) hn::StoreU(load(total) - slopes[v], kF32, total);
        }
    }
}

void add_head(const Lesson& lesson, int head, Parameters& gradient) {
    for (std::size_t n = 0; n < lesson.examples.size(); ++n) {
        if (lesson.examples[n].head != head) continue;
        const Trace& trace = lesson.traces[n];
        for (std::uint32_t left = live_units(trace); left != 0; left &= left - 1) {
            const int unit = std::countr_zero(left);
            add_multiple(trace.at_units[unit], trace.inputs.data(), Parameters::kUnitSize,
                         &gradient.values[Parameters::place_of_unit(head, unit)]);
        }
        for (int k = 0; k < kOutputs; ++k) {
            add_multiple(trace.at_outputs[k], trace.units.data(), Parameters::kOutputSize,
                         &gradient.values[Parameters::place_of_output(head, k)]);
        }
    }
}

void shrink(std::span<float> values, float factor) {
    const F32 largest = all(kSumUnit * kLargestNetworkWeight);
    for (std::size_t i = 0; i < values.size(); i += kFloatLanes)
        hn::StoreU(hn::Min(hn::Max(load(&values[i]) * all(factor), hn::Neg(largest)), largest), kF32, &values[i]);
}

}  // namespace
}  // namespace dicelab::gioul::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicelab::gioul {

HWY_EXPORT(trace_lesson);
HWY_EXPORT(add_slice);
HWY_EXPORT(add_head);
HWY_EXPORT(shrink);

Backpropagation Backpropagation::on(Isa isa) {
    return {DICELAB_FOR_TARGET(trace_lesson, isa), DICELAB_FOR_TARGET(add_slice, isa),
            DICELAB_FOR_TARGET(add_head, isa), DICELAB_FOR_TARGET(shrink, isa)};
}

}  // namespace dicelab::gioul
#endif
