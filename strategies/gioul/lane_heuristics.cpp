#include "strategies/gioul/lane_heuristics.h"

#include "sim/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "strategies/gioul/lane_heuristics.cpp"
#include <hwy/foreach_target.h>

#include "sim/gioul/lane_player-inl.h"

HWY_BEFORE_NAMESPACE();
namespace dicelab::gioul::HWY_NAMESPACE {
#if DICELAB_HAS_LANES
namespace {

template <int K>
HWY_INLINE U32 either(const U32 (&points)[K]) {
    return points[0] | points[K - 1];
}

/// Returns the step from `source`, by the higher number if both can be played from it.
template <int K>
HWY_INLINE LaneStep step_from(U32 source, const LaneChoice<K>& choice) {
    return {source, hn::IfThenElse(is_zero(source & choice.sources[0]), choice.number[K - 1], choice.number[0])};
}

struct Rear {
    static constexpr bool kUsesCoin = false;

    template <int K>
    static HWY_INLINE LaneStep choose(const LaneSide& /*side*/, const LaneChoice<K>& choice,
                                      const LaneMoment& /*moment*/) {
        return step_from(highest_only(either(choice.sources)), choice);
    }

    static HWY_INLINE LaneStep choose(const LaneSide& /*side*/, const OneNumber& choice, const LaneMoment& /*moment*/) {
        return {hn::Max(highest_only(choice.moves), choice.bears_off), choice.number[0]};
    }
};

struct Runner {
    static constexpr bool kUsesCoin = false;

    template <int K>
    static HWY_INLINE LaneStep choose(const LaneSide& /*side*/, const LaneChoice<K>& choice,
                                      const LaneMoment& /*moment*/) {
        return step_from(lowest_only(either(choice.sources)), choice);
    }
};

struct Spread {
    static constexpr bool kUsesCoin = false;

    static HWY_INLINE LaneStep choose(const LaneSide& side, const LaneChoice<2>& choice, const LaneMoment& moment) {
        LaneChoice<2> best = holding_most(side, choice);
        const auto bears_off = [&](int k)
                                   HWY_ATTR { return choice.sources[k] & ((splat(2) << choice.number[k]) - splat(1)); };
        prefer({bears_off(0), bears_off(1)}, best);
        return Rear::choose(side, best, moment);
    }

    static HWY_INLINE LaneStep choose(const LaneSide& side, const OneNumber& choice, const LaneMoment& /*moment*/) {
        const U32 move = highest_only(holding_most<1>(side, {{choice.moves}, {choice.number[0]}}).sources[0]);
        return {choice.bears_off | hn::IfThenElseZero(is_zero(choice.bears_off), move), choice.number[0]};
    }

    template <int K>
    static HWY_INLINE LaneChoice<K> holding_most(const LaneSide& side, LaneChoice<K> choice) {
        U32 gains_point[K];
        U32 loses_no_point[K];
        for (int k = 0; k < K; ++k) {
            const U32 joins_own = side.held() << choice.number[k];
            gains_point[k] = hn::AndNot(joins_own, choice.sources[k] & side.stacked());
            loses_no_point[k] = hn::AndNot(hn::AndNot(side.stacked(), joins_own), choice.sources[k]);
        }
        prefer(loses_no_point, choice);
        prefer(gains_point, choice);
        return choice;
    }

    template <int K>
    static HWY_INLINE void prefer(const U32 (&better)[K], LaneChoice<K>& choice) {
        const Mask32 none = is_zero(either(better));
        for (int k = 0; k < K; ++k) choice.sources[k] = better[k] | hn::IfThenElseZero(none, choice.sources[k]);
    }
};

struct Random {
    static constexpr bool kUsesCoin = true;

    template <int K>
    static HWY_INLINE LaneStep choose(const LaneSide& /*side*/, const LaneChoice<K>& choice, const LaneMoment& moment) {
        const U32 with_high = hn::PopulationCount(choice.sources[0]);
        if constexpr (K == 1) return {nth_lowest(choice.sources[0], below(moment.coin, with_high)), choice.number[0]};
        const U32 index = below(moment.coin, with_high + hn::PopulationCount(choice.sources[K - 1]));
        const Mask32 high = less(index, with_high);
        return {nth_lowest(hn::IfThenElse(high, choice.sources[0], choice.sources[K - 1]),
                           index - hn::IfThenZeroElse(high, with_high)),
                hn::IfThenElse(high, choice.number[0], choice.number[K - 1])};
    }

    /// Finds the point by a binary search down the partial sums of a parallel bit count.
    static HWY_INLINE U32 nth_lowest(U32 points, U32 n) {
        const U32 pairs = points - (hn::ShiftRight<1>(points) & splat(0x55555555));
        const U32 nibbles = (pairs & splat(0x33333333)) + (hn::ShiftRight<2>(pairs) & splat(0x33333333));
        const U32 bytes = nibbles + hn::ShiftRight<4>(nibbles);
        const U32 low_half = (bytes & splat(15)) + (hn::ShiftRight<8>(bytes) & splat(15));
        U32 at = hn::Zero(kU32);
        descend(low_half, 16, n, at);
        descend((bytes >> at) & splat(15), 8, n, at);
        descend((nibbles >> at) & splat(15), 4, n, at);
        descend((pairs >> at) & splat(3), 2, n, at);
        descend((points >> at) & splat(1), 1, n, at);
        return points & (splat(1) << at);
    }

    static HWY_INLINE void descend(U32 count, std::uint32_t width, U32& n, U32& at) {
        const Mask32 within = less(n, count);
        n = n - hn::IfThenZeroElse(within, count);
        at = at + hn::IfThenZeroElse(within, splat(width));
    }
};

template <class Policy>
const LanePlayer* player() {
    static const PolicyPlayer<Policy> instance;
    return &instance;
}

}  // namespace

const LanePlayer* find_player(Heuristic heuristic) {
    switch (heuristic) {
        case Heuristic::random: return player<Random>();
        case Heuristic::rear: return player<Rear>();
        case Heuristic::runner: return player<Runner>();
        case Heuristic::spread: break;
    }
    return player<Spread>();
}
#else
const LanePlayer* find_player(Heuristic /*heuristic*/) { return nullptr; }
#endif
}  // namespace dicelab::gioul::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicelab::gioul {

HWY_EXPORT(find_player);

const LanePlayer* lane_heuristic(Heuristic heuristic, Isa isa) {
    return isa.is_scalar() ? nullptr : DICELAB_FOR_TARGET(find_player, isa)(heuristic);
}

}  // namespace dicelab::gioul
#endif
