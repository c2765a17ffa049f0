#include "analysis/gioul/training/scatter.h"

#include "analysis/gioul/training/parameters.h"
#include "sim/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "analysis/gioul/training/scatter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace dicelab::gioul::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void scatter(std::span<const Example> examples, const float* sums, float* slice) {
    constexpr hn::ScalableTag<float> kFloats;
    constexpr std::size_t kLanes = hn::MaxLanes(kFloats);
    constexpr std::size_t kVectors = kSliceWidth / kLanes;
    for (const Example& example : examples) {
        hn::Vec<decltype(kFloats)> gradient[kVectors];
        for (std::size_t v = 0; v < kVectors; ++v) gradient[v] = hn::LoadU(kFloats, sums + v * kLanes);
        for (const std::size_t row : example.rows) {
            float* total = slice + row * kSliceWidth;
            for (std::size_t v = 0; v < kVectors; ++v, total += kLanes) {
                hn::StoreU(hn::LoadU(kFloats, total) + gradient[v], kFloats, total);
            }
        }
        sums += kSums;
    }
}

}  // namespace
}  // namespace dicelab::gioul::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicelab::gioul {

HWY_EXPORT(scatter);

void scatter_to_rows(Isa isa, std::span<const Example> examples, const float* sums, float* slice) {
    DICELAB_FOR_TARGET(scatter, isa)(examples, sums, slice);
}

}  // namespace dicelab::gioul
#endif
