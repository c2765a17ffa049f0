// This file computes the features of features.cpp on vectors. Each is a base, which the position fixes, plus a part
// that a step decides. A weighted sum needs only those parts.
#include "strategies/gioul/features.h"

#if defined(DICELAB_STRATEGIES_GIOUL_LANE_FEATURES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DICELAB_STRATEGIES_GIOUL_LANE_FEATURES_INL_H
#undef DICELAB_STRATEGIES_GIOUL_LANE_FEATURES_INL_H
#else
#define DICELAB_STRATEGIES_GIOUL_LANE_FEATURES_INL_H
#endif

#include "sim/gioul/lane_player-inl.h"

#if DICELAB_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace dicelab::gioul::HWY_NAMESPACE {

/// A set has a bit for each `Feature`.
using FeatureSet = std::uint32_t;

/// `Feature` lists together those that are found together.
constexpr FeatureSet features_between(Feature first, Feature last) { return (2U << last) - (1U << first); }

/// These features are found from the opponent's checkers, and not only from the points that they hold.
inline constexpr FeatureSet kCountsTheirs =
    features_between(kLongestBlock, kTrapStrength) | features_between(kOpponentPips, kOpponentOff);

/// Returns the highest point, or 0.
HWY_INLINE U32 highest(U32 points) {
    const auto as_float = hn::ConvertTo(hn::ScalableTag<float>(), hn::BitCast(kI32, points | splat(1)));
    return hn::ShiftRight<23>(hn::BitCast(kU32, as_float)) - splat(127);
}

/// Counts the bits set in each byte. Several such counts can be added before `total` sums the bytes once.
HWY_INLINE U32 by_byte(U32 points) {
    return hn::BitCast(kU32, hn::PopulationCount(hn::BitCast(hn::ScalableTag<std::uint8_t>(), points)));
}
HWY_INLINE U32 total(U32 bytes) { return hn::ShiftRight<24>(bytes * splat(0x01010101)); }
HWY_INLINE U32 count(U32 points) { return total(by_byte(points)); }
HWY_INLINE U32 one_if_any(U32 points) { return hn::Min(points, splat(1)); }

/// Returns the sum over `points` of a number that is given for each point as bit planes.
template <std::size_t kPlanes>
HWY_INLINE U32 sum_over(const U32 (&planes)[kPlanes], U32 points) {
    U32 sum = hn::Zero(kU32);
    for (std::size_t k = kPlanes; k-- > 0;) sum = sum + sum + by_byte(planes[k] & points);
    return total(sum);
}

/// Returns the numbers that can bear a checker off, with bit n for the number n.
HWY_INLINE U32 bearing_numbers(U32 held) {
    return hn::IfThenElseZero(less(held, splat(kHome + 1)),
                              (held | (hn::Zero(kU32) - highest_only(held))) & splat(kHome));
}

/// Holds the point that a step newly holds and the one that it gives up, each perhaps none.
struct HeldChange {
    U32 gained;
    U32 lost;

    HWY_INLINE U32 among(U32 points) const { return one_if_any(gained & points) - one_if_any(lost & points); }
};

/// Holds a set of points for each number from 1 to 6, and as bit planes how many of the sets have each point.
struct PointsByNumber {
    U32 of[6];
    U32 planes[3];

    /// `points_for(number)` may have bit 0 set, which no held point matches.
    template <class PointsFor>
    HWY_INLINE explicit PointsByNumber(PointsFor points_for) {
        for (U32& plane : planes) plane = hn::Zero(kU32);
#pragma GCC unroll 6
        for (int number = 1; number <= 6; ++number) {
            U32 carry = of[number - 1] = points_for(number);
            for (U32& plane : planes) {
                plane = plane ^ carry;
                carry = hn::AndNot(plane, carry);
            }
        }
    }

    HWY_INLINE U32 change_in_pairs(const HeldChange& change) const {
        return change.among(planes[0]) + hn::ShiftLeft<1>(change.among(planes[1])) +
               hn::ShiftLeft<2>(change.among(planes[2]));
    }
};

/// Finds the features of one position in each lane.
class LaneFeatures {
  public:
    /// `theirs` is read only for the features of kCountsTheirs.
    HWY_INLINE LaneFeatures(FeatureSet wanted, const LaneSide& mine, const LaneSide& theirs, U32 open,
                            const LanePlays& plays, const LanePass& pass)
        : mine_(mine),
          theirs_(theirs),
          held_(mine.held()),
          singles_(hn::AndNot(mine.stacked(), held_)),
          pairs_(hn::AndNot(mine.plane[0] | mine.plane[2] | mine.plane[3], mine.plane[1])),
          movable_([&](int number) HWY_ATTR { return hn::ShiftLeftSame(open, number); }),
          their_held_(opposing(hn::AndNot(open, splat(kBoard)), plays.rules)),
          their_targets_(targets_of(their_held_)),
          wall_(opposing(held_, plays.rules)),
          ahead_of_rear_(highest_only(their_held_) - splat(1)),
          near_rear_(hn::AndNot(hn::ShiftRight<kHomePoints>(ahead_of_rear_), ahead_of_rear_)),
          rules_(plays.rules),
          stays_in_motion_(stays_in_motion()),
          wanted_(wanted),
          next_place_(pass.next_place),
          end_place_(plays.passed || plays.rules.pass == Pass::none ? pass.next_place : pass.end_place) {}

    HWY_INLINE U32 base(Feature feature) const {
        const U32 board = splat(kBoard);
        switch (feature) {
            case kPips: return pips(mine_);
            case kSquaredPips: return squared_pips();
            case kCheckersAtStart: return checkers_at(splat(kPoints));
            case kCheckersHome: return sum_over(mine_.plane, splat(kHome));
            case kCheckersOff: return splat(rules_.checkers) - sum_over(mine_.plane, board);
            case kPointsHeld: return count(held_);
            case kHomePointsHeld: return count(held_ & splat(kHome));
            case kSingles: return count(singles_);
            case kStacking: return stacking();
            case kBlockingPoints: return count(wall_ & ahead_of_rear_);
            case kBlockedSteps: return sum_over(their_targets_.planes, wall_);
            case kBlockedSixes: return count(wall_ & their_targets_.of[5]);
            case kBlockedRear: return count(wall_ & near_rear_);
            case kMobility: return sum_over(movable_.planes, held_);
            case kSixes: return count(held_ & movable_.of[5]);
            case kOpponentPips: return pips(theirs_);
            case kOpponentOff: return splat(rules_.checkers) - sum_over(theirs_.plane, board);
            default: return hn::Zero(kU32);
        }
    }

    /// Calls `use(feature, part)` for the step from the point `from`: for each wanted feature that has such a part,
    /// and for others that are found with them.
    template <class Use>
    HWY_INLINE void step(U32 from, U32 number, Use& use) const {
        const U32 to = from - hn::Min(from, number);
        const U32 source = splat(1) << from;
        const U32 target = (splat(1) << to) & splat(kBoard);
        const HeldChange change{hn::AndNot(held_, target), source & singles_};
        const U32 held = held_ ^ change.gained ^ change.lost;
        use(kPips, to - from);
        use(kSquaredPips, (to - from) * (to + from));
        use(kRearmost, highest(held));
        use(kCheckersAtStart, hn::VecFromMask(kU32, from == splat(kPoints)));
        use(kCheckersHome, HeldChange{target, source}.among(splat(kHome)));
        use(kCheckersOff, splat(1) - one_if_any(to));
        const U32 points_held = one_if_any(change.gained) - one_if_any(change.lost);
        use(kPointsHeld, points_held);
        use(kHomePointsHeld, change.among(splat(kHome)));
        use(kSingles, points_held + one_if_any(source & pairs_) - one_if_any(target & singles_));
        if (wants(kStacking, kStacking))
            use(kStacking, hn::ShiftLeft<1>(checkers_at(to) - checkers_at(from)) + one_if_any(to) + splat(1));
        if (wants(kBlockingPoints, kBlockedNumbers)) {
            const HeldChange in_wall{one_if_any(change.gained) << opposing_point(to), one_if_any(change.lost)
                                                                                          << opposing_point(from)};
            const U32 wall = wall_ ^ in_wall.gained ^ in_wall.lost;
            blocking(wall, in_wall, use);
            if (wants(kLongestBlock, kTrapStrength)) longest_block(wall, use);
        }
        if (wants(kMobility, kPassing)) mobility(held, change, use);
    }

  private:
    HWY_INLINE bool wants(Feature first, Feature last) const { return (wanted_ & features_between(first, last)) != 0; }

    static HWY_INLINE U32 opposing(U32 points, const Rules& rules) {
        return hn::AndNot(open_points(points, rules.direction), splat(kBoard));
    }

    /// Bit 0 stands for bearing off.
    static HWY_INLINE PointsByNumber targets_of(U32 held) {
        const U32 bearing = bearing_numbers(held);
        return PointsByNumber([&](int number) HWY_ATTR {
            return (hn::ShiftRightSame(held, number) & splat(kBoard)) |
                   (hn::ShiftRightSame(bearing, number) & splat(1));
        });
    }

    HWY_INLINE U32 opposing_point(U32 p) const {
        // Below 0 is very high, so the minimum takes whichever is on the board.
        return rules_.direction == Direction::opposite ? splat(kPoints + 1) - p
                                                       : hn::Min(p + splat(11), p - splat(13)) + splat(1);
    }

    /// Returns whether no step in any lane leaves a number stuck, or lets one bear off.
    HWY_INLINE bool stays_in_motion() const {
        U32 fewest = splat(1);
        for (const U32& movable : movable_.of) {
            const U32 sources = held_ & movable;
            fewest = hn::Min(fewest, sources & (mine_.stacked() | (sources - splat(1))));
        }
        return hn::AllFalse(kU32, is_zero(fewest)) && !mine_.any_nearly_home();
    }

    HWY_INLINE U32 checkers_at(U32 p) const {
        U32 checkers = hn::Zero(kU32);
        for (int k = 0; k < 4; ++k)
            checkers = checkers | ((hn::ShiftLeftSame(mine_.plane[k], k) >> p) & splat(1U << k));
        return checkers;
    }

    /// Sums the pips by the binary digits of the points' numbers.
    static HWY_INLINE U32 pips(const LaneSide& side) {
        U32 sum = hn::Zero(kU32);
        for (const Points with_digit : {0xFFFF0000, 0xFF00FF00, 0xF0F0F0F0, 0xCCCCCCCC, 0xAAAAAAAA})
            sum = sum + sum + sum_over(side.plane, splat(with_digit));
        return sum;
    }

    HWY_INLINE U32 squared_pips() const {
        U32 sum = hn::Zero(kU32);
        for (std::uint32_t p = 1; p <= kPoints; ++p) sum = sum + checkers_at(splat(p)) * splat(p * p);
        return sum;
    }

    HWY_INLINE U32 stacking() const {
        U32 sum = hn::Zero(kU32);
        for (int k = 3; k >= 0; --k) sum = sum + sum + sum_over(mine_.plane, mine_.plane[k]);
        return sum;
    }

    /// `wall` is the player's points in the opponent's numbering.
    template <class Use>
    HWY_INLINE void blocking(U32 wall, const HeldChange& change, Use& use) const {
        U32 numbers = hn::Zero(kU32);
        for (const U32& targets : their_targets_.of)
            numbers = numbers - hn::VecFromMask(kU32, is_zero(hn::AndNot(wall, targets)));
        use(kBlockedNumbers, numbers);
        use(kBlockingPoints, change.among(ahead_of_rear_));
        use(kBlockedSteps, their_targets_.change_in_pairs(change));
        use(kBlockedSixes, change.among(their_targets_.of[5]));
        use(kBlockedRear, change.among(near_rear_));
    }

    template <class Use>
    HWY_INLINE void longest_block(U32 wall, Use& use) const {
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
        const U32 trapped =
            sum_over(theirs_.plane, hn::IfThenZeroElse(is_zero(wall), starts | (hn::Zero(kU32) - starts)));
        use(kLongestBlock, length);
        use(kTrapped, trapped);
        use(kTrapStrength, trapped * length);
    }

    template <class Use>
    HWY_INLINE void mobility(U32 held, const HeldChange& change, Use& use) const {
        U32 bearing = hn::Zero(kU32);
        U32 counts = hn::Zero(kU32);  // One byte counts the bearing numbers, and the next the stuck ones.
        U32 passed = hn::Zero(kU32);
        if (!stays_in_motion_) {
            bearing = bearing_numbers(held);
            U32 stuck = hn::Zero(kU32);
            for (int number = 6; number >= 1; --number)
                stuck = stuck + stuck - hn::VecFromMask(kU32, is_zero(held & movable_.of[number - 1]));
            stuck = hn::IfThenZeroElse(is_zero(held), hn::AndNot(bearing, stuck + stuck));
            counts = by_byte(bearing | hn::ShiftLeft<8>(stuck));
            if (next_place_ != end_place_) passed = passing(stuck);
        }
        use(kMobility, movable_.change_in_pairs(change) + (counts & splat(0xFF)));
        use(kSixes, change.among(movable_.of[5]) + hn::ShiftRight<6>(bearing));
        use(kStuckNumbers, hn::ShiftRight<8>(counts));
        use(kPassing, passed);
    }

    HWY_INLINE U32 passing(U32 stuck) const {
        const U32 ahead =
            stuck & splat(points_up_to(end_place_ / kRungLength) & ~points_up_to(next_place_ / kRungLength));
        const U32 first = hn::Max(hn::ShiftLeft<2>(highest(lowest_only(ahead)) - splat(1)), splat(next_place_));
        return hn::IfThenZeroElse(is_zero(ahead), splat(end_place_) - first);
    }

    LaneSide mine_;
    LaneSide theirs_;
    U32 held_;
    U32 singles_;
    U32 pairs_;
    PointsByNumber movable_;  // From these points a number lands on an open one.
    U32 their_held_;          // This and the next four are in the opponent's numbering.
    PointsByNumber their_targets_;
    U32 wall_;
    U32 ahead_of_rear_;
    U32 near_rear_;
    const Rules& rules_;
    bool stays_in_motion_;
    FeatureSet wanted_;
    std::uint32_t next_place_;  // With `end_place_`, this bounds the numbers that could be passed.
    std::uint32_t end_place_;
};

}  // namespace dicelab::gioul::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
