#include "sim/gioul/greedy_plays.h"

#include <bit>

namespace dicelab::gioul {
namespace {

/// Holds a mirrored set of points for each of four plays. A comparison gives all ones where it holds.
using PointSets = std::int32_t __attribute__((vector_size(16)));

constexpr int mirrored_point(int p) { return opposing_point(p, Direction::opposite); }
constexpr Points mirrored(Points points) { return opposing_points(points, Direction::opposite); }
constexpr int number_at(int place) { return 1 + place / kRungLength; }

PointSets in_each(Points points) { return PointSets{} + static_cast<std::int32_t>(points); }
PointSets rearmost(PointSets points) { return points & -points; }

PointSets preferring(PointSets points, PointSets preferred) {
    return points & (preferred | ((points & preferred) == 0));
}

/// Holds a side for each play.
class Sides {
  public:
    explicit Sides(const std::array<Points, 4>& digits) {
        for (std::size_t i = 0; i < digits.size(); ++i) digits_[i] = in_each(digits[i]);
        held_ = digits_[0] | stacked();
    }

    PointSets held() const { return held_; }
    PointSets all_home() const { return all_below(kHomePoints + 1); }

    /// Returns the point from which `number` bears a checker off, if any.
    PointSets bearing_off(int number) const {
        return (held_ & in_each(point(mirrored_point(number))) & all_home()) | (rearmost(held_) & all_below(number));
    }

    /// Moves a checker in each play. Each set holds one point or none. The borrow at the source and the carry at the
    /// end go up the digits together.
    void move(PointSets source, int number) {
        const PointSets end = source << number & in_each(kBoard);
        held_ = (held_ ^ (source & ~stacked())) | end;
        PointSets changing = source | end;
        for (PointSets& digit : digits_) {
            const PointSets carried = changing & (digit ^ source);
            digit ^= changing;
            changing = carried;
        }
    }

  private:
    PointSets all_below(int p) const { return (held_ & in_each(points_up_to(mirrored_point(p)))) == 0; }
    PointSets stacked() const { return digits_[1] | digits_[2] | digits_[3]; }

    std::array<PointSets, 4> digits_;
    PointSets held_;
};

/// Makes four plays in step, each from its own source.
class PlaysInStep {
  public:
    /// A play with no source has failed.
    PlaysInStep(const std::array<Points, 4>& digits, PointSets sources, int number)
        : sides_(digits), sources_(sources), landings_(sources << number) {
        sides_.move(sources, number);
        never_empty_ = sides_.held();
    }

    const Sides& sides() const { return sides_; }

    /// A play fails if it has no source, unless it has `won`.
    void step(PointSets sources, int number, PointSets won) {
        sources_ &= (sources != 0) | won;
        sides_.move(rearmost(sources), number);
        never_empty_ &= sides_.held();
    }

    /// Returns the sources that the plays prove. If a play does not need the checker that it moved first, and bears
    /// none off, then any other checker that it does not need could have taken that step. So these may be more than the
    /// plays' own, and some not legal.
    Points proven_sources() const {
        const PointSets can_swap = (sources_ != 0) & ((never_empty_ & landings_) != 0) & ~sides_.all_home();
        const PointSets each = sources_ | (can_swap & never_empty_ & ~landings_);
        return each[0] | each[1] | each[2] | each[3];
    }

  private:
    Sides sides_;
    PointSets sources_;  // Each play began from this point. It is cleared once the play has failed.
    PointSets landings_;
    PointSets never_empty_;
};

/// Takes the four rearmost from `sources`, one for each play while they last.
PointSets deal_sources(Points& sources) {
    const auto take = [&] {
        const Points source = sources & -sources;
        sources ^= source;
        return static_cast<std::int32_t>(source);
    };
    return PointSets{take(), take(), take(), take()};
}

/// Returns the counts of eight points from `first` up, a byte each.
std::uint64_t eight_counts(const Side& side, int first) {
    static_assert(std::endian::native == std::endian::little);
    std::array<std::uint8_t, 8> counts;
    for (int i = 0; i < 8; ++i) counts[i] = static_cast<std::uint8_t>(side[first + i]);
    return std::bit_cast<std::uint64_t>(counts);
}

}  // namespace

GreedyPlays::GreedyPlays(const Side& mine, Points open, Numbers numbers, int count)
    : open_(mirrored(open)), first_(numbers.place()), end_(first_ + count) {
    constexpr std::uint64_t kLowBits = 0x0101010101010101;  // As a factor, it sums the bytes in the top one.
    constexpr std::uint64_t kGather = 0x8040201008040201;   // It takes the low bits to the top byte, in reverse.
    int steps_home = 0;  // This is a lower bound: one step from points 9 to 16, and two from higher ones.
    for (int p = 1; p <= kPoints; p += 8) {
        const std::uint64_t counts = eight_counts(mine, p);
        for (std::size_t i = 0; i < digits_.size(); ++i)
            digits_[i] |= static_cast<Points>((counts >> i & kLowBits) * kGather >> 56) << mirrored_point(p + 7);
        steps_home += static_cast<int>(counts * kLowBits >> 56) * (p / 8);
    }
    may_come_home_ = steps_home < count;
}

template <class Prefer>
Points GreedyPlays::play(Points sources, Prefer prefer) const {
    Points proven = 0;
    for (Points left = mirrored(sources); left != 0; left &= ~proven) {
        PlaysInStep plays(digits_, deal_sources(left), number_at(first_));
        for (int place = first_ + 1; place < end_; ++place) {
            const int number = number_at(place);
            const Sides& sides = plays.sides();
            const PointSets moves = sides.held() & in_each(open_) >> number;
            if (may_come_home_) {
                plays.step(prefer(moves | sides.bearing_off(number), place), number, sides.held() == 0);
            } else {
                plays.step(prefer(moves, place), number, PointSets{});
            }
        }
        proven |= plays.proven_sources();
    }
    return mirrored(proven) & sources;
}

Points GreedyPlays::saving_for(int scarce, Points sources) const {
    const PointSets ready = in_each(open_ >> scarce);
    return play(sources,
                [&](PointSets legal, int place) { return preferring(legal, ~ready | ready >> number_at(place)); });
}

Points GreedyPlays::following(const Guide& guide, Points sources) const {
    const auto source_at = [&](int place) { return point(mirrored_point(guide[place])); };
    return play(sources, [&](PointSets legal, int place) {
        Points in_rung = 0;
        for (int i = 0; i < kRungLength; ++i) in_rung |= source_at(place / kRungLength * kRungLength + i);
        return preferring(preferring(legal, in_each(in_rung)), in_each(source_at(place)));
    });
}

}  // namespace dicelab::gioul
