// The features of features.cpp on vectors. Only differences between a lane's steps matter, so a feature that is a sum
// over checkers counts by its change alone.
#include "strategies/gioul/lane_linear.h"

#include "sim/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "strategies/gioul/lane_linear.cpp"
#include <hwy/foreach_target.h>

#include "sim/gioul/lane_player-inl.h"

HWY_BEFORE_NAMESPACE();
namespace dicelab::gioul::HWY_NAMESPACE {
#if DICELAB_HAS_LANES
namespace {

/// The bits set in each byte. Several such counts can be added before `total` sums the bytes once.
HWY_INLINE U32 by_byte(U32 points) {
    return hn::BitCast(kU32, hn::PopulationCount(hn::BitCast(hn::ScalableTag<std::uint8_t>(), points)));
}
HWY_INLINE U32 total(U32 bytes) { return hn::ShiftRight<24>(bytes * splat(0x01010101)); }
HWY_INLINE U32 count(U32 points) { return total(by_byte(points)); }
HWY_INLINE U32 one_if_any(U32 points) { return hn::Min(points, splat(1)); }

/// The highest point, or 0.
HWY_INLINE U32 highest(U32 points) {
    const auto as_float = hn::ConvertTo(hn::ScalableTag<float>(), hn::BitCast(kI32, hn::Max(points, splat(1))));
    return hn::ShiftRight<23>(hn::BitCast(kU32, as_float)) - splat(127);
}

HWY_INLINE U32 checkers_at(const LaneSide& side, U32 p) {
    U32 checkers = hn::Zero(kU32);
    for (int k = 3; k >= 0; --k) checkers = checkers + checkers + ((side.plane[k] >> p) & splat(1));
    return checkers;
}

/// Scores the steps of one position in each lane.
class Scorer {
  public:
    HWY_INLINE Scorer(const FeatureValues& weights, std::uint32_t weighed, const LaneSide& mine,
                      const LaneMoment& moment)
        : mine_(mine),
          theirs_(moment.theirs()),

          weights_(weights),
          moment_(moment),
          weighed_(weighed) {
        const U32 rearmost = highest_only(theirs_.held());
        ahead_of_rear_ = rearmost - splat(1);
        near_rear_ = hn::AndNot(hn::ShiftRight<kHomePoints>(ahead_of_rear_), ahead_of_rear_);
        for (int number = 1; number <= 6; ++number) {
            movable_[number - 1] = hn::ShiftLeftSame(load(moment.plays.open, moment.i), number);
            const U32 landings = hn::ShiftRightSame(theirs_.held(), number) & splat(kBoard);
            // Bit 0, which no wall covers, stands for bearing off.
            their_targets_[number - 1] = landings | one_if_any(theirs_.sources(hn::Zero(kU32), splat(number)));
        }
    }

    HWY_INLINE U32 score(U32 source, U32 number) const {
        LaneSide after = mine_;
        after.move(source, number);
        U32 sum = moved_checker(source, number) + term(kRearmost, highest(after.held()));
        const U32 wall = hn::AndNot(open_points(after.held(), moment_.plays.rules.direction), splat(kBoard));
        if (weighs(kBlockingPoints, kBlockingPoints) || weighs(kBlockedSteps, kBlockedNumbers))
            sum = sum + blocking(wall);
        if (weighs(kLongestBlock, kTrapStrength)) sum = sum + longest_block(wall);
        if (weighs(kMobility, kPassing)) sum = sum + mobility(after);
        return sum;
    }

  private:
    /// Whether any feature from `first` to `last` has a weight.
    HWY_INLINE bool weighs(Feature first, Feature last) const {
        return (weighed_ & ((2U << last) - (1U << first))) != 0;
    }

    HWY_INLINE U32 weight(Feature feature) const { return splat(static_cast<std::uint32_t>(weights_[feature])); }
    HWY_INLINE U32 term(Feature feature, U32 value) const { return value * weight(feature); }
    HWY_INLINE U32 term_if(Feature feature, Mask32 present) const {
        return hn::IfThenElseZero(present, weight(feature));
    }

    HWY_INLINE U32 moved_checker(U32 source, U32 number) const {
        const U32 from = highest(source);
        const U32 pips = hn::Min(from, number);
        const U32 to = from - pips;
        const U32 left = checkers_at(mine_, from);
        const U32 joined = checkers_at(mine_, to);
        const U32 one = splat(1);
        const Mask32 bears_off = is_zero(to);
        const Mask32 was_home = less(from, splat(kHomePoints + 1));
        const Mask32 is_home = less(to, splat(kHomePoints + 1));
        const U32 leaving = term_if(kCheckersAtStart, from == splat(kPoints)) + term_if(kCheckersHome, was_home) -
                            term_if(kSingles, left == splat(2)) +
                            hn::IfThenElseZero(left == one, lone_checker(was_home));
        const U32 arriving = term_if(kCheckersHome, is_home) - term_if(kSingles, joined == one) +
                             hn::IfThenElseZero(is_zero(joined), lone_checker(is_home));
        return hn::IfThenElse(bears_off, weight(kCheckersOff), arriving) - leaving +
               term(kStacking, hn::ShiftLeft<1>(joined - left) + hn::Min(to, one)) -
               pips * (weight(kPips) + term(kSquaredPips, from + to));
    }

    /// What a point with one checker is worth.
    HWY_INLINE U32 lone_checker(Mask32 is_home) const {
        return weight(kPointsHeld) + weight(kSingles) + term_if(kHomePointsHeld, is_home);
    }

    HWY_INLINE U32 blocking(U32 wall) const {
        U32 steps = hn::Zero(kU32);
        U32 numbers = hn::Zero(kU32);
        for (const U32& targets : their_targets_) {
            steps = steps + by_byte(targets & wall);
            numbers = numbers - hn::VecFromMask(kU32, is_zero(hn::AndNot(wall, targets)));
        }
        return term(kBlockedSteps, total(steps)) + term(kBlockedNumbers, numbers) +
               term(kBlockedSixes, count(their_targets_[5] & wall)) +
               term(kBlockingPoints, count(wall & ahead_of_rear_)) + term(kBlockedRear, count(wall & near_rear_));
    }

    HWY_INLINE U32 longest_block(U32 wall) const {
        // Doubling finds blocks of 1, 2, 4 and 8; going down again adds each length that still fits.
        U32 of_length[4] = {wall};
        for (int k = 1; k < 4; ++k)
            of_length[k] = of_length[k - 1] & hn::ShiftRightSame(of_length[k - 1], 1 << (k - 1));
        U32 length = hn::Zero(kU32);
        U32 starts = splat(kBoard);
        for (int k = 3; k >= 0; --k) {
            const U32 longer = starts & (of_length[k] >> length);
            starts = longer | hn::IfThenElseZero(is_zero(longer), starts);
            length = length + hn::IfThenZeroElse(is_zero(longer), splat(1U << k));
        }
        const U32 behind = hn::IfThenZeroElse(is_zero(wall), starts | (hn::Zero(kU32) - starts));
        U32 checkers = hn::Zero(kU32);
        for (int k = 3; k >= 0; --k) checkers = checkers + checkers + by_byte(theirs_.plane[k] & behind);
        const U32 trapped = total(checkers);
        return term(kLongestBlock, length) + term(kTrapped, trapped) + term(kTrapStrength, trapped * length);
    }

    HWY_INLINE U32 mobility(const LaneSide& after) const {
        const U32 held = after.held();
        // As sets of numbers, with bit n for the number n.
        const U32 all_numbers = splat(points_up_to(6));
        const U32 bearing_off = hn::IfThenElseZero(less(held, splat(kHome + 1)),
                                                   (held | (hn::Zero(kU32) - highest_only(held))) & all_numbers);
        U32 stuck = hn::Zero(kU32);
        U32 steps = by_byte(bearing_off);
        U32 sixes = hn::ShiftRight<6>(bearing_off);
#pragma GCC unroll 6
        for (int number = 6; number >= 1; --number) {
            const U32 moves = held & movable_[number - 1];
            steps = steps + by_byte(moves);
            if (number == 6) sixes = sixes + by_byte(moves);
            stuck = stuck + stuck - hn::VecFromMask(kU32, is_zero(moves));
        }
        stuck = hn::IfThenZeroElse(is_zero(held), hn::AndNot(bearing_off, stuck + stuck));
        return term(kMobility, total(steps)) + term(kSixes, total(sixes)) + term(kStuckNumbers, by_byte(stuck)) +
               passing(stuck);
    }

    HWY_INLINE U32 passing(U32 stuck) const {
        const std::uint32_t next = moment_.next_place;
        const std::uint32_t end = moment_.end_place;
        if (next == end || moment_.plays.passed || moment_.plays.rules.pass == Pass::none) return hn::Zero(kU32);
        const U32 ahead = stuck & splat(points_up_to(end / kRungLength) & ~points_up_to(next / kRungLength));
        const U32 first = hn::Max(hn::ShiftLeft<2>(highest(lowest_only(ahead)) - splat(1)), splat(next));
        return hn::IfThenZeroElse(is_zero(ahead), term(kPassing, splat(end) - first));
    }

    LaneSide mine_;
    LaneSide theirs_;
    U32 movable_[6];  // by number: the points from which it lands on an open one
    U32 ahead_of_rear_;
    U32 near_rear_;
    U32 their_targets_[6];
    const FeatureValues& weights_;
    const LaneMoment& moment_;
    std::uint32_t weighed_;
};

struct LinearPolicy {
    static constexpr bool kUsesCoin = false;
    FeatureValues weights;
    std::uint32_t weighed = 0;  // a bit for each weight other than 0

    template <int K>
    HWY_INLINE LaneStep choose(const LaneSide& side, const LaneChoice<K>& choice, const LaneMoment& moment) const {
        if (K == 1 && hn::AllTrue(kU32, is_zero(without_lowest(choice.sources[0]))))
            return {choice.sources[0], choice.number[0]};
        const Scorer scorer(weights, weighed, side, moment);
        LaneStep best{hn::Zero(kU32), choice.number[0]};
        U32 best_score = splat(0x80000000);
        for (int k = 0; k < K; ++k) {
            for (U32 left = choice.sources[k]; !hn::AllTrue(kU32, is_zero(left)); left = without_lowest(left)) {
                const U32 source = lowest_only(left);
                const U32 score = scorer.score(source, choice.number[k]);
                const Mask32 better = hn::AndNot(
                    is_zero(source),
                    hn::Or(less(best_score, score), hn::And(score == best_score, less(best.source, source))));
                best = {hn::IfThenElse(better, source, best.source),
                        hn::IfThenElse(better, choice.number[k], best.number)};
                best_score = hn::IfThenElse(better, score, best_score);
            }
        }
        return best;
    }
};

}  // namespace

LanePlayer* new_linear_player(const FeatureValues& weights) {
    LinearPolicy policy{weights};
    for (int feature = 0; feature < kFeatures; ++feature) policy.weighed |= (weights[feature] != 0 ? 1U : 0) << feature;
    return new PolicyPlayer<LinearPolicy>(policy);
}
#else
LanePlayer* new_linear_player(const FeatureValues& /*weights*/) { return nullptr; }
#endif
}  // namespace dicelab::gioul::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicelab::gioul {

HWY_EXPORT(new_linear_player);

std::unique_ptr<LanePlayer> make_lane_linear(const FeatureValues& weights, Isa isa) {
    return std::unique_ptr<LanePlayer>(isa.is_scalar() ? nullptr : DICELAB_FOR_TARGET(new_linear_player, isa)(weights));
}

}  // namespace dicelab::gioul
#endif
