// This file plays ordinary rolls and doubles in every lane, as a template on the policy that picks each step.
//
// A policy has `kUsesCoin` and `LaneStep choose(const LaneSide&, const LaneChoice<K>&, const LaneMoment&)`. One that
// has `look_ahead` is first shown the choices of all lanes.
#include <tuple>

#include "sim/gioul/lane_player.h"
#include "sim/gioul/strategy.h"

#if defined(DICELAB_SIM_GIOUL_LANE_PLAYER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DICELAB_SIM_GIOUL_LANE_PLAYER_INL_H
#undef DICELAB_SIM_GIOUL_LANE_PLAYER_INL_H
#else
#define DICELAB_SIM_GIOUL_LANE_PLAYER_INL_H
#endif

#include "sim/gioul/lane_side-inl.h"

#if DICELAB_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace dicelab::gioul::HWY_NAMESPACE {

/// Holds the legal steps with K numbers to choose from, the higher first.
template <int K>
struct LaneChoice {
    U32 sources[K];
    U32 number[K];
};

/// Holds the legal steps of one number, also by their kind. A policy that takes the kinds apart need not wait for the
/// slower one, which is bearing off.
struct OneNumber : LaneChoice<1> {
    U32 moves;
    U32 bears_off;  ///< This has one point at most.
};

HWY_INLINE OneNumber one_number(const LaneSide& side, U32 open, U32 number, Mask32 due) {
    const U32 moves = hn::IfThenElseZero(due, side.moves(open, number));
    const U32 bears_off = hn::IfThenElseZero(due, side.bearing_off(number));
    return {{{moves | bears_off}, {number}}, moves, bears_off};
}

/// `source` is one point, or none if there was no legal step.
struct LaneStep {
    U32 source;
    U32 number;
};

/// Holds what else a policy may know of the step that it picks for the lanes from `i` on.
struct LaneMoment {
    U32 coin;
    std::size_t i;
};

/// A pass makes one step in each lane from `begin` to `end`.
struct LanePass {
    std::size_t begin;
    std::size_t end;
    std::size_t coin_word;
    std::uint32_t next_place = 0;  ///< With `end_place`, this bounds what is left of a double after this step.
    std::uint32_t end_place = 0;
};

/// Finds the choices for the first step of an ordinary roll.
struct FirstChoice {
    HWY_INLINE LaneChoice<2> operator()(const LaneSide& side, U32 open, U32 numbers) const {
        const U32 high = numbers & splat(7);
        const U32 low = hn::ShiftRight<kLowShift>(numbers);
        U32 by_high = hn::IfThenZeroElse(is_zero(high), side.moves(open, high));
        U32 by_low = hn::IfThenZeroElse(is_zero(low), side.moves(open, low));
        U32 before_low = side.before_moving(open, high, low);
        U32 before_high = side.before_moving(open, low, high);
        if (side.any_nearly_home()) {
            by_high = by_high | side.bearing_off(high);
            by_low = by_low | side.bearing_off(low);
            before_low = before_low | side.before_bearing_off(high, low);
            before_high = before_high | side.before_bearing_off(low, high);
        }
        const U32 high_first = hn::IfThenZeroElse(is_zero(low), by_high & before_low);
        const U32 low_first = by_low & before_high;
        const Mask32 only_one = is_zero(high_first | low_first);
        // If both cannot be played, the higher must be, and the lower only when the higher cannot.
        return {{high_first | hn::IfThenElseZero(only_one, by_high),
                 low_first | hn::IfThenElseZero(is_zero(by_high | low_first), by_low)},
                {high, low}};
    }
};

/// Finds the choices for the second step. A lane that still has both numbers could not play the higher before, and
/// cannot now.
struct SecondChoice {
    HWY_INLINE OneNumber operator()(const LaneSide& side, U32 open, U32 numbers) const {
        const U32 number = numbers & splat(7);
        return one_number(side, open, number, less(hn::Zero(kU32), number));
    }
};

/// Makes the steps of one call to a `LanePlayer`. Each is a pass over all lanes, so that the CPU overlaps the work of
/// neighbouring vectors.
template <class Policy>
class LaneSteps {
  public:
    LaneSteps(Policy& policy, const LanePlays& plays) : policy_(policy), plays_(plays) {}

    void play_ordinary() {
        draw(0, 0, plays_.size);
        const std::size_t first_coin = plays_.passed ? 2 : 0;
        step_all({0, plays_.size, first_coin}, FirstChoice(),
                 [](U32 numbers, const LaneChoice<2>& choice, const LaneStep& step) HWY_ATTR {
                     return hn::IfThenElse(is_zero(step.source), numbers,
                                           choice.number[0] + choice.number[1] - step.number);
                 });
        step_all({0, plays_.size, first_coin + 1}, SecondChoice(),
                 [](U32 numbers, const LaneChoice<1>& choice, const LaneStep& /*step*/)
                     HWY_ATTR { return hn::IfThenElseZero(is_zero(choice.sources[0]), numbers); });
    }

    void play_double(const LaneLadder& ladder) {
        for (std::uint32_t number = 1; number <= 6; ++number) {
            const std::size_t begin = ladder.climbs ? 0 : ladder.ends[number - 1] / kLanes * kLanes;
            const std::uint32_t rung_end = kRungLength * number;
            const std::uint32_t after_rung = ladder.climbs ? rung_end : kLadderLength;
            draw(number, begin, ladder.ends[number]);
            for (std::uint32_t place = rung_end - kRungLength; place < rung_end; ++place) {
                const U32 if_played = splat(place + 1 < rung_end ? place + 1 : after_rung);
                const U32 if_blocked = splat(ladder.skips ? after_rung : place);
                step_all(
                    {begin, ladder.ends[number], place % kRungLength, place + 1,
                     ladder.climbs ? kLadderLength : rung_end},
                    [=](const LaneSide& side, U32 open, U32 next)
                        HWY_ATTR { return one_number(side, open, splat(number), next == splat(place)); },
                    [=](U32 next, const LaneChoice<1>& choice, const LaneStep& /*step*/) HWY_ATTR {
                        return hn::IfThenElse(next == splat(place),
                                              hn::IfThenElse(is_zero(choice.sources[0]), if_blocked, if_played), next);
                    });
            }
        }
    }

  private:
    /// `offer` gives a vector's legal steps, and `left` its numbers once they are made.
    template <class Offer, class Left>
    HWY_INLINE void step_all(const LanePass pass, Offer offer, Left left) {
        Planes& mine = plays_.mine;
        const Column& open = plays_.open;
        Column& numbers = plays_.numbers;
        const auto choice_at = [&](std::size_t i)
                                   HWY_ATTR { return offer(LaneSide::at(mine, i), load(open, i), load(numbers, i)); };
        if constexpr (requires { policy_.look_ahead(plays_, pass, choice_at); })
            policy_.look_ahead(plays_, pass, choice_at);
        for (std::size_t i = pass.begin; i < pass.end; i += kLanes) {
            LaneSide side = LaneSide::at(mine, i);
            const U32 before = load(numbers, i);
            const auto choice = offer(side, load(open, i), before);
            const LaneStep step = policy_.choose(side, choice, {coin(pass.coin_word, i), i});
            side.move(step.source, step.number);
            side.save(mine, i);
            store(left(before, choice, step), numbers, i);
        }
    }

    void draw(std::uint32_t call, std::size_t begin, std::size_t end) {
        if constexpr (Policy::kUsesCoin) {
            const LaneStream stream(plays_.key, Purpose::coin);
            for (std::size_t i = begin; i < end; i += kLanes) {
                const LaneWords words = stream.call(load(plays_.sets, i), plays_.turn * Coin::kCallsPerTurn + call);
                for (int k = 0; k < 4; ++k) store(words.word[k], coins_[k], i);
            }
        }
    }

    HWY_INLINE U32 coin(std::size_t word, std::size_t i) const {
        if constexpr (Policy::kUsesCoin) return load(coins_[word], i);
        return hn::Zero(kU32);
    }

    std::array<Column, Policy::kUsesCoin ? 4 : 0> coins_;
    Policy& policy_;
    const LanePlays& plays_;
};

/// Makes a policy from `Settings` for each call, so that threads share nothing that changes.
template <class Policy, class... Settings>
class PolicyPlayer final : public LanePlayer {
  public:
    explicit PolicyPlayer(const Settings&... settings) : settings_(settings...) {}

    void play_ordinary(const LanePlays& plays) const override {
        auto policy = std::make_from_tuple<Policy>(settings_);
        LaneSteps(policy, plays).play_ordinary();
    }

    void play_double(const LanePlays& plays, const LaneLadder& ladder) const override {
        auto policy = std::make_from_tuple<Policy>(settings_);
        LaneSteps(policy, plays).play_double(ladder);
    }

  private:
    std::tuple<Settings...> settings_;
};

}  // namespace dicelab::gioul::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
