#include "strategies/turn/expert/value_network.h"

#include <algorithm>
#include <bit>

#include "sim/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "strategies/turn/expert/value_network.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace dicelab::turn::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// A sum across a row is kept in so many parts, whatever the vectors hold.
constexpr int kPartsOfSum = 8;
constexpr hn::CappedTag<float, kPartsOfSum> kF32;
constexpr int kFloatLanes = hn::MaxLanes(kF32);
using F32 = hn::Vec<decltype(kF32)>;

HWY_INLINE F32 load(const float* values) { return hn::LoadU(kF32, values); }
HWY_INLINE F32 all(float value) { return hn::Set(kF32, value); }

HWY_INLINE void sum_active(const float* rows, int width, std::span<const Activity> active, float* sums) {
    constexpr int kVectors = kTileWidth / kFloatLanes;
    for (int first = 0; first < width; first += kTileWidth) {
        F32 tile[kVectors];
        for (F32& sum : tile) sum = hn::Zero(kF32);
        for (const auto [row, weight] : active) {
            const float* values = rows + std::size_t{row} * width + first;
            for (int v = 0; v < kVectors; ++v) tile[v] = tile[v] + all(weight) * load(values + v * kFloatLanes);
        }
        for (int v = 0; v < kVectors; ++v) hn::StoreU(tile[v], kF32, sums + first + v * kFloatLanes);
    }
}

HWY_INLINE float dot(const float* some, const float* others, int width) {
    HWY_ALIGN float parts[kPartsOfSum];
    for (int part = 0; part < kPartsOfSum; part += kFloatLanes) {
        F32 sum = hn::Zero(kF32);
        for (int i = part; i < width; i += kPartsOfSum) sum = sum + load(some + i) * load(others + i);
        hn::StoreU(sum, kF32, parts + part);
    }
    return ((parts[0] + parts[4]) + (parts[2] + parts[6])) + ((parts[1] + parts[5]) + (parts[3] + parts[7]));
}

/// Returns 2 to a power of 0 or less, within one part in a million.
HWY_INLINE float power_of_two(float power) {
    const float raised = std::max(power, -60.0F) + 64;
    const int whole = static_cast<int>(raised);
    const float rest = raised - static_cast<float>(whole);
    const float series =
        1 +
        rest * (0.69315275F + rest * (0.24015319F + rest * (0.05582818F + rest * (0.00898899F + rest * 0.00187673F))));
    return series * std::bit_cast<float>((whole - 64 + 127) << 23);
}

/// The rectifier is 0 below -1 and the sum itself above 1, with a parabola between. `slopes` may be null.
HWY_INLINE Worths forward(const ValueNetwork& network, std::span<const Activity> active, float* units, float* slopes) {
    sum_active(network.rows.data(), network.width, active, units);
    for (int i = network.linear_sums(); i < network.width; i += kFloatLanes) {
        const F32 sum = load(units + i);
        const F32 slope = hn::Min(hn::Max(sum * all(0.5F) + all(0.5F), hn::Zero(kF32)), all(1));
        hn::StoreU(slope * slope + hn::Max(sum - all(1), hn::Zero(kF32)), kF32, units + i);
        if (slopes != nullptr) hn::StoreU(slope, kF32, slopes + i);
    }
    Worths worths{};
    const std::span<float> own(worths.data(), network.outputs);
    for (int k = 0; k < network.outputs; ++k)
        own[k] = dot(units, &network.heads[std::size_t(k) * network.width], network.width);
    if (network.outputs == 1) return worths;
    const float highest = *std::max_element(own.begin(), own.end());
    float total = 0;
    for (float& worth : own) total += worth = power_of_two(worth - highest);
    for (float& worth : own) worth /= total;
    return worths;
}

}  // namespace

void sum_rows_on(const Floats& rows, std::span<const Activity> active, std::span<float> sums) {
    sum_active(rows.data(), static_cast<int>(sums.size()), active, sums.data());
}

Worths evaluate_on(const ValueNetwork& network, std::span<const Activity> active) {
    HWY_ALIGN float units[ValueNetwork::kWidest];
    return forward(network, active, units, nullptr);
}

float add_gradient_on(const ValueNetwork& network, std::span<const Activity> active, const Worths& target,
                      ValueNetwork& gradient) {
    HWY_ALIGN float units[ValueNetwork::kWidest];
    HWY_ALIGN float slopes[ValueNetwork::kWidest];
    std::fill_n(slopes, network.linear_sums(), 1.0F);
    Worths errors = forward(network, active, units, slopes);
    const float first_error = errors[0] - target[0];
    for (int k = 0; k < network.outputs; ++k) errors[k] = std::clamp(errors[k] - target[k], -1.0F, 1.0F);
    const int width = network.width;
    for (int i = 0; i < width; i += kFloatLanes) {
        F32 back = hn::Zero(kF32);
        for (int k = 0; k < network.outputs; ++k) {
            float* of_head = &gradient.heads[std::size_t(k) * width + i];
            hn::StoreU(load(of_head) + all(errors[k]) * load(units + i), kF32, of_head);
            back = back + all(errors[k]) * load(&network.heads[std::size_t(k) * width + i]);
        }
        hn::StoreU(back * load(slopes + i), kF32, slopes + i);
    }
    for (const auto [row, weight] : active) {
        float* of_row = &gradient.rows[std::size_t{row} * width];
        for (int i = 0; i < width; i += kFloatLanes)
            hn::StoreU(load(of_row + i) + all(weight) * load(slopes + i), kF32, of_row + i);
    }
    return first_error;
}

}  // namespace dicelab::turn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicelab::turn {

HWY_EXPORT(sum_rows_on);
HWY_EXPORT(evaluate_on);
HWY_EXPORT(add_gradient_on);

void sum_rows(const Floats& rows, std::span<const Activity> active, std::span<float> sums) {
    static const auto sum = DICELAB_FOR_TARGET(sum_rows_on, Isa::best());
    sum(rows, active, sums);
}

ValueNetwork::ValueNetwork(std::size_t row_count, int its_width, int its_outputs, Isa isa)
    : width(its_width),
      outputs(its_outputs),
      rows(row_count * width),
      heads(std::size_t(outputs) * width),
      evaluate_(DICELAB_FOR_TARGET(evaluate_on, isa)),
      add_gradient_(DICELAB_FOR_TARGET(add_gradient_on, isa)) {}

}  // namespace dicelab::turn
#endif
