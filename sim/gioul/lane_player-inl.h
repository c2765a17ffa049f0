// Plays ordinary rolls and doubles in every lane, as a template on the policy that picks each step.
//
// A policy has `kUsesCoin` and `LaneStep choose(const LaneSide&, const LaneChoice<K>&, const LaneMoment&)`.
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

/// The legal steps with K numbers to choose from, the higher first.
template <int K>
struct LaneChoice {
    U32 sources[K];
    U32 number[K];
};

/// `source` is one point, or none if there was no legal step.
struct LaneStep {
    U32 source;
    U32 number;
};

/// What else a policy may know of the step that it picks for the lanes from `i` on.
struct LaneMoment {
    U32 coin;
    const LanePlays& plays;
    std::size_t i;
    std::uint32_t next_place = 0;  ///< with `end_place`, what is left of a double after this step
    std::uint32_t end_place = 0;

    HWY_INLINE LaneSide theirs() const {
        if (plays.games == nullptr) return LaneSide::at(plays.theirs, i);
        const auto games = hn::BitCast(kI32, load(*plays.games, i) & splat(kBatchSize - 1));
        LaneSide side;
        for (int k = 0; k < 4; ++k) side.plane[k] = hn::GatherIndex(kU32, plays.theirs[k].data(), games);
        return side;
    }
};

template <class Policy>
class PolicyPlayer final : public LanePlayer {
  public:
    explicit PolicyPlayer(const Policy& policy = {}) : policy_(policy) {}

    /// A pass over all lanes for each step, so that the CPU overlaps the work of neighbouring vectors.
    void play_ordinary(const LanePlays& plays) const override {
        Coins coins;
        draw(plays, 0, 0, plays.size, coins);
        const std::size_t first_coin = plays.passed ? 2 : 0;
        for (std::size_t i = 0; i < plays.size; i += kLanes) first_step({coin(coins, first_coin, i), plays, i});
        for (std::size_t i = 0; i < plays.size; i += kLanes) second_step({coin(coins, first_coin + 1, i), plays, i});
    }

    void play_double(const LanePlays& plays, const LaneLadder& ladder) const override {
        Coins coins;
        for (std::uint32_t number = 1; number <= 6; ++number) {
            const std::size_t begin = ladder.climbs ? 0 : ladder.ends[number - 1] / kLanes * kLanes;
            const std::size_t end = ladder.ends[number];
            const std::uint32_t rung_end = kRungLength * number;
            const std::uint32_t after_rung = ladder.climbs ? rung_end : kLadderLength;
            draw(plays, number, begin, end, coins);
            for (std::uint32_t place = rung_end - kRungLength; place < rung_end; ++place) {
                const U32 if_played = splat(place + 1 < rung_end ? place + 1 : after_rung);
                const U32 if_blocked = splat(ladder.skips ? after_rung : place);
                for (std::size_t i = begin; i < end; i += kLanes) {
                    const U32 next = load(plays.numbers, i);
                    const Mask32 due = next == splat(place);
                    const LaneMoment moment{coin(coins, place % kRungLength, i), plays, i, place + 1,
                                            ladder.climbs ? kLadderLength : rung_end};
                    const Mask32 blocked = only_step(moment, due, splat(number));
                    store(hn::IfThenElse(due, hn::IfThenElse(blocked, if_blocked, if_played), next), plays.numbers, i);
                }
            }
        }
    }

  private:
    using Coins = std::array<Column, Policy::kUsesCoin ? 4 : 0>;

    static void draw(const LanePlays& plays, std::uint32_t call, std::size_t begin, std::size_t end, Coins& coins) {
        if constexpr (Policy::kUsesCoin) {
            const LaneStream stream(plays.key, Purpose::coin);
            for (std::size_t i = begin; i < end; i += kLanes) {
                const LaneWords words = stream.call(load(plays.sets, i), plays.turn * Coin::kCallsPerTurn + call);
                for (int k = 0; k < 4; ++k) store(words.word[k], coins[k], i);
            }
        }
    }

    static HWY_INLINE U32 coin(const Coins& coins, std::size_t word, std::size_t i) {
        if constexpr (Policy::kUsesCoin) return load(coins[word], i);
        return hn::Zero(kU32);
    }

    /// Plays one given number in the lanes that are `due`. Returns those that made no step.
    HWY_INLINE Mask32 only_step(const LaneMoment& moment, Mask32 due, U32 number) const {
        const LanePlays& plays = moment.plays;
        const std::size_t i = moment.i;
        LaneSide side = LaneSide::at(plays.mine, i);
        const U32 sources = hn::IfThenElseZero(due, side.sources(load(plays.open, i), number));
        side.move(policy_.choose(side, LaneChoice<1>{{sources}, {number}}, moment).source, number);
        side.save(plays.mine, i);
        return is_zero(sources);
    }

    HWY_INLINE void first_step(const LaneMoment& moment) const {
        const LanePlays& plays = moment.plays;
        const std::size_t i = moment.i;
        LaneSide side = LaneSide::at(plays.mine, i);
        const U32 open = load(plays.open, i);
        const U32 numbers = load(plays.numbers, i);
        const U32 high = numbers & splat(7);
        const U32 low = hn::ShiftRight<kLowShift>(numbers);
        const U32 by_high = hn::IfThenZeroElse(is_zero(high), side.sources(open, high));
        const U32 by_low = hn::IfThenZeroElse(is_zero(low), side.sources(open, low));
        const U32 high_first = hn::IfThenZeroElse(is_zero(low), by_high & side.completing(open, high, low));
        const U32 low_first = by_low & side.completing(open, low, high);
        const Mask32 only_one = is_zero(high_first | low_first);
        // If both cannot be played, the higher must be, and the lower only when the higher cannot.
        const LaneChoice<2> choice{{high_first | hn::IfThenElseZero(only_one, by_high),
                                    low_first | hn::IfThenElseZero(is_zero(by_high | low_first), by_low)},
                                   {high, low}};
        const LaneStep step = policy_.choose(side, choice, moment);
        side.move(step.source, step.number);
        side.save(plays.mine, i);
        store(hn::IfThenElse(is_zero(step.source), numbers, high + low - step.number), plays.numbers, i);
    }

    HWY_INLINE void second_step(const LaneMoment& moment) const {
        const U32 numbers = load(moment.plays.numbers, moment.i);
        const U32 number = numbers & splat(7);
        // A lane that still has both numbers could not play the higher before, and cannot now.
        const Mask32 blocked = only_step(moment, less(hn::Zero(kU32), number), number);
        store(hn::IfThenElseZero(blocked, numbers), moment.plays.numbers, moment.i);
    }

    Policy policy_;
};

}  // namespace dicelab::gioul::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
