#include "strategies/adam.h"

#include "sim/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "strategies/adam.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace dicelab::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, AdamStep::kLanes> kF32;
constexpr int kFloatLanes = hn::MaxLanes(kF32);
using F32 = hn::Vec<decltype(kF32)>;

HWY_INLINE F32 load(const float* values) { return hn::LoadU(kF32, values); }
HWY_INLINE F32 all(float value) { return hn::Set(kF32, value); }

void take_step_on(const AdamStep& step, std::span<float> parameters, std::span<float> gradient, std::span<float> mean,
                  std::span<float> mean_square) {
    constexpr float kMeanDecay = 0.9F;
    // The first makes rows that are seldom on take smaller steps. The second keeps the means of unused rows away from
    // subnormal numbers, which are slow.
    constexpr float kDamping = 1e-3F;
    constexpr float kLeastGradient = 1e-12F;
    const F32 rate = all(step.rate);
    const F32 unbiasing = all(step.unbiasing);
    float* const values = parameters.data();
    float* const slopes = gradient.data();
    float* const means = mean.data();
    float* const squares = mean_square.data();
    for (std::size_t i = 0, size = parameters.size(); i < size; i += kFloatLanes) {
        const F32 slope = load(slopes + i) + all(kLeastGradient);
        const F32 first = all(kMeanDecay) * load(means + i) + all(1 - kMeanDecay) * slope;
        const F32 second =
            all(AdamStep::kSquareDecay) * load(squares + i) + all(1 - AdamStep::kSquareDecay) * slope * slope;
        hn::StoreU(load(values + i) - rate * first / (hn::Sqrt(second * unbiasing) + all(kDamping)), kF32, values + i);
        hn::StoreU(first, kF32, means + i);
        hn::StoreU(second, kF32, squares + i);
        hn::StoreU(hn::Zero(kF32), kF32, slopes + i);
    }
}

}  // namespace
}  // namespace dicelab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicelab {

HWY_EXPORT(take_step_on);

void AdamStep::take(std::span<float> parameters, std::span<float> gradient, std::span<float> mean,
                    std::span<float> mean_square) const {
    DICELAB_FOR_TARGET(take_step_on, isa)(*this, parameters, gradient, mean, mean_square);
}

}  // namespace dicelab
#endif
