// This is `play_greedily` on vectors. A vector takes as long as the lane with most steps to weigh, so the games that
// have a choice are first sorted by how many they have.
#include <cstdint>

#if defined(DICELAB_STRATEGIES_GIOUL_LANE_GREEDY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DICELAB_STRATEGIES_GIOUL_LANE_GREEDY_INL_H
#undef DICELAB_STRATEGIES_GIOUL_LANE_GREEDY_INL_H
#else
#define DICELAB_STRATEGIES_GIOUL_LANE_GREEDY_INL_H
#endif

#include "sim/gioul/selection-inl.h"
#include "strategies/gioul/lane_features-inl.h"

#if DICELAB_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace dicelab::gioul::HWY_NAMESPACE {

inline constexpr std::size_t kMostSteps = std::size_t{2} * kMostCheckers;

/// A lane holds a step as its number, plus its source shifted by this.
inline constexpr int kFromShift = 3;

/// Goes through each lane's legal steps as `LegalSteps::list` does. A lane that runs out repeats its last.
struct LaneStepList {
    LaneChoice<2> left;
    U32 from{};
    U32 number{};

    HWY_INLINE U32 packed() const { return hn::ShiftLeft<kFromShift>(from) | number; }

    HWY_INLINE void advance() {
        from = highest(left.sources[0] | left.sources[1]);
        const U32 source = splat(1) << from;
        const U32 by_high = source & left.sources[0];
        number = hn::IfThenElse(is_zero(by_high), left.number[1], left.number[0]);
        const U32 high = left.sources[0] ^ by_high;
        const U32 low = left.sources[1] ^ source ^ by_high;
        const Mask32 was_last = is_zero(high | low);
        left.sources[0] = high | hn::IfThenElseZero(was_last, by_high);
        left.sources[1] = low | hn::IfThenElseZero(was_last, left.sources[1]);
    }
};

HWY_INLINE U32 size_of(const LaneChoice<2>& choice) {
    return total(by_byte(choice.sources[0]) + by_byte(choice.sources[1]));
}

/// A judge has `FeatureSet wanted()`, and `U32 best(const LaneFeatures&, LaneStepList, std::size_t steps)` for the
/// first of the best steps, packed.
template <class Judge>
class GreedyPolicy {
  public:
    static constexpr bool kUsesCoin = false;

    template <class Settings>
    explicit GreedyPolicy(const Settings& settings) : judge_(settings) {}

    template <class ChoiceAt>
    HWY_INLINE void look_ahead(const LanePlays& plays, const LanePass& pass, ChoiceAt choice_at) {
        {
            Selection::Filler several(several_);
            for (std::size_t i = pass.begin; i < pass.end; i += kLanes) {
                const U32 steps = keep(choice_at(i), i);
                several.add(less(splat(1), steps), indices_from(i),
                            hn::Min(steps - splat(2), splat((1 << kSortedBits) - 1)));
            }
        }
        choose_among_several(plays, pass);
    }

    template <int K>
    HWY_INLINE LaneStep choose(const LaneSide& /*side*/, const LaneChoice<K>& /*choice*/,
                               const LaneMoment& moment) const {
        const U32 step = load(chosen_, moment.i);
        return {(splat(1) << hn::ShiftRight<kFromShift>(step)) & splat(kBoard), step & splat(7)};
    }

  private:
    /// A choice is kept as two words, each with a number above its sources.
    static constexpr int kNumberShift = 28;

    /// Few games have more steps than these tell apart.
    static constexpr int kSortedBits = 4;

    /// Holds the games of `several_`. The last is repeated to fill its vector.
    struct Sorted {
        Planes mine;
        Planes theirs;
        Column open;
        std::array<Column, 2> choice;
        Column best;
    };

    /// Chooses the first step for now, and returns how many there are.
    template <int K>
    HWY_INLINE U32 keep(const LaneChoice<K>& given, std::size_t i) {
        const LaneChoice<2> choice{{given.sources[0], K == 1 ? hn::Zero(kU32) : given.sources[K - 1]},
                                   {given.number[0], given.number[K - 1]}};
        for (const int k : {0, 1})
            store(choice.sources[k] | hn::ShiftLeft<kNumberShift>(choice.number[k]), choice_[k], i);

        LaneStepList steps{choice};
        steps.advance();
        store(steps.packed(), chosen_, i);
        return size_of(choice);
    }

    HWY_NOINLINE void choose_among_several(const LanePlays& plays, const LanePass& pass) {
        sort_by_steps();
        const std::size_t size = several_.size;
        const std::size_t padded = hwy::RoundUpTo(size, kLanes);
        for (std::size_t i = size; i < padded; ++i) several_.entries[i] = several_.entries[size - 1];
        copy_sorted(plays, padded);
        const FeatureSet wanted = judge_.wanted();
        for (std::size_t i = 0; i < size; i += kLanes) {
            const LaneSide mine = LaneSide::at(sorted_.mine, i);
            const LaneFeatures features(wanted, mine,
                                        (wanted & kCountsTheirs) != 0 ? LaneSide::at(sorted_.theirs, i) : mine,
                                        load(sorted_.open, i), plays, pass);
            LaneChoice<2> choice{};
            for (const int k : {0, 1}) {
                choice.sources[k] = load(sorted_.choice[k], i) & splat(kBoard);
                choice.number[k] = hn::ShiftRight<kNumberShift>(load(sorted_.choice[k], i));
            }
            store(judge_.best(features, {choice}, hn::GetLane(hn::MaxOfLanes(kU32, size_of(choice)))), sorted_.best, i);
        }
        for (std::size_t i = 0; i < size; ++i) chosen_[Selection::lane(several_.entries[i])] = sorted_.best[i];
    }

    /// Sorts the games by radix, those with most steps first.
    HWY_INLINE void sort_by_steps() {
        for (std::uint32_t bit = 1U << Selection::kTagShift; bit < 1U << (Selection::kTagShift + kSortedBits);
             bit *= 2) {
            const std::size_t size = several_.size;
            // Spare lanes have no bit set, so they end up last.
            hn::StoreU(hn::Zero(kU32), kU32, &several_.entries[size]);
            std::size_t with = 0;
            std::size_t without = 0;
            for (std::size_t i = 0; i < size; i += kLanes) {
                const U32 entries = load(several_.entries, i);
                const Mask32 has_bit = hn::TestBit(entries, splat(bit));
                with += compress(entries, has_bit, &several_.entries[with]);
                without += compress(entries, hn::Not(has_bit), &spare_[without]);
            }
            std::copy_n(spare_.begin(), size - with, &several_.entries[with]);
        }
    }

    HWY_INLINE void copy_sorted(const LanePlays& plays, std::size_t size) {
        const Planes& mine = plays.mine;
        const Column& open = plays.open;
        for (std::size_t i = 0; i < size; ++i) {
            const std::uint32_t lane = Selection::lane(several_.entries[i]);
            for (int k = 0; k < 4; ++k) sorted_.mine[k][i] = mine[k][lane];
            for (int k = 0; k < 2; ++k) sorted_.choice[k][i] = choice_[k][lane];
            sorted_.open[i] = open[lane];
        }
        if ((judge_.wanted() & kCountsTheirs) == 0) return;
        for (std::size_t i = 0; i < size; ++i) {
            const std::uint32_t lane = Selection::lane(several_.entries[i]);
            const std::uint32_t game = plays.games == nullptr ? lane : Selection::lane((*plays.games)[lane]);
            for (int k = 0; k < 4; ++k) sorted_.theirs[k][i] = plays.theirs[k][game];
        }
    }

    std::array<Column, 2> choice_;
    Selection several_;  // These games have a choice.
    Column spare_;
    Column chosen_;
    Sorted sorted_;
    Judge judge_;
};

}  // namespace dicelab::gioul::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
