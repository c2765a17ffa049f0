// What the random bits alone cost: Philox calls a second on each target.
#include <benchmark/benchmark.h>

#include "sim/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/bench/random_bits.cpp"
#include <hwy/foreach_target.h>

#include "sim/dice-inl.h"

HWY_BEFORE_NAMESPACE();
namespace dicelab::HWY_NAMESPACE {

/// Returns a sum of the words, so that none can be left out.
std::uint32_t draw_calls([[maybe_unused]] std::uint32_t calls) {
#if DICELAB_HAS_LANES
    const LaneStream stream({.seed = calls}, Purpose::dice);
    U32 sum = hn::Zero(kU32);
    U32 sets = hn::Iota(kU32, 0);
    for (std::uint32_t done = 0; done < calls; done += 2 * kLanes, sets = sets + splat(2 * kLanes)) {
        const LaneWords both[2] = {stream.call(sets, 0), stream.call(sets + splat(kLanes), 0)};
        for (int i = 0; i < 4; ++i) sum = sum + both[0].word[i] + both[1].word[i];
    }
    return hn::GetLane(hn::SumOfLanes(kU32, sum));
#else
    return 0;
#endif
}

}  // namespace dicelab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicelab {

HWY_EXPORT(draw_calls);

void register_random_bits() {
    for (const Isa isa : Isa::available()) {
        if (isa.is_scalar()) continue;
        benchmark::RegisterBenchmark(("philox/" + isa.name()).c_str(), [isa](benchmark::State& state) {
            constexpr std::uint32_t kCalls = 1 << 20;
            while (state.KeepRunning()) benchmark::DoNotOptimize(DICELAB_FOR_TARGET(draw_calls, isa)(kCalls));
            state.SetItemsProcessed(state.iterations() * kCalls);
        });
    }
}

}  // namespace dicelab
#endif
