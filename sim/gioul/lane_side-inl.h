// This file applies the rules of sim/gioul/board.h and play.h to vectors, with one side of one game in each 32-bit
// lane.
#include "sim/gioul/board.h"
#include "sim/gioul/lane_player.h"

#if defined(DICELAB_SIM_GIOUL_LANE_SIDE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DICELAB_SIM_GIOUL_LANE_SIDE_INL_H
#undef DICELAB_SIM_GIOUL_LANE_SIDE_INL_H
#else
#define DICELAB_SIM_GIOUL_LANE_SIDE_INL_H
#endif

#include "sim/dice-inl.h"

#if DICELAB_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace dicelab::gioul::HWY_NAMESPACE {

using namespace dicelab::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace): this target's own vector types

HWY_INLINE U32 load(const Column& column, std::size_t i) { return hn::Load(kU32, &column[i]); }
HWY_INLINE void store(U32 value, Column& column, std::size_t i) { hn::Store(value, kU32, &column[i]); }

HWY_INLINE U32 without_lowest(U32 points) { return points & (points - splat(1)); }
HWY_INLINE U32 lowest_only(U32 points) { return points & (hn::Zero(kU32) - points); }

/// Points 1 to 24 fit a float's mantissa, so clearing it leaves the highest. Floats above 2^24 are 2 apart, so adding
/// that brings it back into the low bits, in fewer instructions than a conversion that checks its range.
HWY_INLINE U32 highest_only(U32 points) {
    constexpr hn::ScalableTag<float> kFloat;
    const U32 exponent = hn::BitCast(kU32, hn::ConvertTo(kFloat, hn::BitCast(kI32, points))) & splat(0x7F800000);
    const auto offset = hn::Set(kFloat, 0x1p24F);
    const U32 half = hn::BitCast(kU32, hn::BitCast(kFloat, exponent) + offset) - hn::BitCast(kU32, offset);
    return half + half;
}

HWY_INLINE U32 open_points(U32 their_points, Direction direction) {
    if (direction == Direction::same) {
        const U32 half = splat(points_up_to(12));
        return hn::AndNot(hn::ShiftLeft<12>(their_points & half) | (hn::ShiftRight<12>(their_points) & half),
                          splat(kBoard));
    }
    constexpr hn::ScalableTag<std::uint8_t> kBytes;
    alignas(16) static constexpr std::uint8_t kMirrored[16] = {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
    alignas(16) static constexpr std::uint8_t kBackwards[16] = {3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12};
    const auto mirrored = hn::LoadDup128(kBytes, kMirrored);
    const U32 bytes = hn::TableLookupBytes(their_points, hn::BitCast(kU32, hn::LoadDup128(kBytes, kBackwards)));
    const U32 nibble = splat(0x0F0F0F0F);
    const U32 reversed = hn::ShiftLeft<4>(hn::TableLookupBytes(mirrored, bytes & nibble)) |
                         hn::TableLookupBytes(mirrored, hn::ShiftRight<4>(bytes) & nibble);
    return hn::AndNot(hn::ShiftRight<6>(reversed), splat(kBoard));
}

struct LaneSide {
    U32 plane[4];

    static HWY_INLINE LaneSide at(const Planes& planes, std::size_t i) {
        return {{load(planes[0], i), load(planes[1], i), load(planes[2], i), load(planes[3], i)}};
    }

    HWY_INLINE void save(Planes& planes, std::size_t i) const {
        for (int k = 0; k < 4; ++k) store(plane[k], planes[k], i);
    }

    HWY_INLINE U32 stacked() const { return plane[1] | plane[2] | plane[3]; }
    HWY_INLINE U32 held() const { return plane[0] | stacked(); }

    /// `source` is one point, or none. A borrow and a carry ripple through the planes together.
    HWY_INLINE void move(U32 source, U32 number) {
        const U32 target = hn::AndNot(splat(1), source >> number);
        U32 flips = source | target;
        for (U32& bits : plane) {
            bits = bits ^ flips;
            flips = flips & (bits ^ target);
        }
    }

    /// Returns the sources of `number` that stay on the board.
    HWY_INLINE U32 moves(U32 open, U32 number) const { return held() & (open << number); }

    HWY_INLINE U32 bearing_off(U32 number) const {
        const U32 points = held();
        // Below the number's own point, the highest checker is also the lower of the two.
        return hn::IfThenElseZero(less(points, splat(kHome + 1)),
                                  points & hn::Min(splat(1) << number, highest_only(points)));
    }

    /// Returns whether in some lane one step might bring the last checker home, or all are there.
    HWY_INLINE bool any_nearly_home() const {
        return !hn::AllFalse(kU32, is_zero(without_lowest(hn::AndNot(splat(kHome), held()))));
    }

    /// Returns the points from which a step by `first` leaves a move by `second`, whether or not they are held and
    /// legal.
    HWY_INLINE U32 before_moving(U32 open, U32 first, U32 second) const {
        return leaving_one(moves(open, second)) | ((open << second) << first);
    }

    /// Does the same for a step that lets `second` bear off, or wins.
    HWY_INLINE U32 before_bearing_off(U32 first, U32 second) const {
        const U32 points = held();
        const U32 own_point = splat(1) << second;
        const U32 all_home = clearing(points, splat(point(kHomePoints + 1)), first);
        return all_home & (leaving_one(points & own_point) | (own_point << first) | clearing(points, own_point, first));
    }

  private:
    HWY_INLINE Mask32 at_most_one_checker(U32 points) const {
        return is_zero(points & (stacked() | (points - splat(1))));
    }

    /// Returns the sources whose step leaves a checker on one of `points`.
    HWY_INLINE U32 leaving_one(U32 points) const {
        return hn::IfThenZeroElse(is_zero(points), hn::Not(hn::IfThenElseZero(at_most_one_checker(points), points)));
    }

    /// Returns the sources whose step by `number` leaves no checker on the point `limit` or a higher one.
    HWY_INLINE U32 clearing(U32 points, U32 limit, U32 number) const {
        const U32 above = points & (hn::Zero(kU32) - limit);
        const U32 last = hn::IfThenElseZero(at_most_one_checker(above), above & ((limit << number) - splat(1)));
        return last | hn::VecFromMask(kU32, is_zero(above));
    }
};

}  // namespace dicelab::gioul::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
