// This file plays games of Run For It that are at the same turn, one in each lane. A player's state is the number of
// dice still needed. A policy is a mask of the lengths at which it stops, so a turn banks the lowest bit of
// `chain & stops`.
#include <algorithm>
#include <limits>
#include <span>

#include "sim/engine.h"
#include "sim/run_for_it/rules.h"

#if defined(DICELAB_SIM_RUN_FOR_IT_GAMES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DICELAB_SIM_RUN_FOR_IT_GAMES_INL_H
#undef DICELAB_SIM_RUN_FOR_IT_GAMES_INL_H
#else
#define DICELAB_SIM_RUN_FOR_IT_GAMES_INL_H
#endif

#include "sim/compress-inl.h"
#include "sim/run_for_it/lanes-inl.h"

#if DICELAB_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace dicelab::run_for_it::HWY_NAMESPACE {

/// `Lane` is a signed type that holds any need.
template <class Lane>
class Games {
    static constexpr hn::ScalableTag<Lane> kTag{};
    static constexpr std::size_t kStep = hn::MaxLanes(kTag);
    using Vector = hn::Vec<decltype(kTag)>;

  public:
    /// `carry_turns` must be called this often.
    static constexpr std::uint32_t kTurnsPerCarry = std::numeric_limits<Lane>::max() / 8 * 8;

    /// `needs` are by seat. The turns of each game are counted in `turns`.
    void set_up(std::span<const int> needs, std::size_t size, Column& turns) {
        players_ = needs.size();
        size_ = whole_groups(size);
        turns_ = turns.data();
        for (std::size_t seat = 0; seat < players_; ++seat)
            std::fill_n(needs_[seat].data(), size_, static_cast<Lane>(needs[seat]));
        std::fill(std::fill_n(live_.data(), size, Lane{-1}), &live_[size_], Lane{0});
        std::fill_n(recent_turns_.data(), size_, Lane{0});
        std::fill_n(turns_, size_, 0);
    }

    /// Returns the number of games, rounded up to whole groups.
    std::size_t size() const { return size_; }
    std::span<const Row<Lane>> needs() const { return {needs_, players_}; }
    const Row<Lane>& live() const { return live_; }

    /// `stops` is one mask for all, or points to one for each.
    template <class Stops>
    HWY_INLINE void play_turn(int seat, const Bytes& chains, Stops stops) {
        Row<Lane>& needs = needs_[seat];
        for (std::size_t i = 0, size = size_; i < size; i += kStep) {
            const Vector live = hn::Load(kTag, &live_[i]);
            const Vector before = hn::Load(kTag, &needs[i]);
            const Vector lengths = load_as(kTag, &chains[i]) & live & stops_at(stops, i, before);
            const Vector after = before - shortest(lengths);
            hn::Store(after, kTag, &needs[i]);
            hn::Store(hn::Load(kTag, &recent_turns_[i]) - live, kTag, &recent_turns_[i]);
            hn::Store(hn::IfThenElseZero(after > hn::Zero(kTag), live), kTag, &live_[i]);
        }
    }

    void carry_turns() {
        std::uint32_t* turns = turns_;
        for (std::size_t i = 0, size = size_; i < size; i += kLanes) {
            const U32 recent = hn::BitCast(kU32, load_as(kI32, &recent_turns_[i]));
            hn::Store(hn::Load(kU32, &turns[i]) + recent, kU32, &turns[i]);
        }
        std::fill_n(recent_turns_.data(), size_, Lane{0});
    }

    std::size_t count_live() const {
        std::size_t count = 0;
        for (std::size_t i = 0; i < size_; i += kStep) count += hn::CountTrue(kTag, is_live(i));
        return count;
    }

    /// Returns the games that go on, as a part of `list`.
    std::span<const std::uint32_t> list_live(Column& list) const {
        std::size_t count = 0;
        for (std::size_t i = 0, size = size_; i < size; i += kLanes)
            count +=
                compress(indices_from(i), hn::MaskFromVec(hn::BitCast(kU32, load_as(kI32, &live_[i]))), &list[count]);
        return {list.data(), count};
    }

    /// Takes over the games `chosen` of `all`, side by side.
    void borrow(const Games& all, std::span<const std::uint32_t> chosen) {
        for (std::size_t seat = 0; seat < players_; ++seat) {
            for (std::size_t i = 0; i < chosen.size(); ++i) needs_[seat][i] = all.needs_[seat][chosen[i]];
        }
    }

    void give_back(Games& all, std::span<const std::uint32_t> chosen) const {
        for (std::size_t seat = 0; seat < players_; ++seat) {
            for (std::size_t i = 0; i < chosen.size(); ++i) all.needs_[seat][chosen[i]] = needs_[seat][i];
        }
        for (std::size_t i = 0; i < chosen.size(); ++i) all.live_[chosen[i]] = live_[i];
        for (std::size_t i = 0; i < chosen.size(); ++i) all.turns_[chosen[i]] += turns_[i];
    }

    /// `finishes` are the scores, by seat, at which the need is exactly 0.
    void record(std::span<const int> finishes, Outcomes& outcomes) const {
        const std::size_t size = size_;
        Row<Lane> winners;
        std::fill_n(winners.data(), size, Lane{0});
        for (std::size_t seat = 1; seat < players_; ++seat) {
            for (std::size_t i = 0; i < size; ++i)
                winners[i] = needs_[seat][i] > 0 ? winners[i] : static_cast<Lane>(seat);
        }
        for (std::size_t i = 0; i < size; i += kLanes) store(load_as(kI32, &winners[i]), &outcomes.winner[i]);
        for (std::size_t seat = 0; seat < players_; ++seat) {
            const I32 finish = hn::Set(kI32, finishes[seat]);
            std::uint32_t* points = outcomes.points[seat].data();
            for (std::size_t i = 0; i < size; i += kLanes)
                store(finish - load_as(kI32, &needs_[seat][i]) * hn::Set(kI32, kPointsPerDie), &points[i]);
        }
    }

  private:
    static HWY_INLINE void store(I32 values, std::uint32_t* to) { hn::Store(hn::BitCast(kU32, values), kU32, to); }

    /// A turn also stops at the lengths of `need` dice or more, which win, and at the run of six. The high byte of a
    /// lane looks up 0.
    static HWY_INLINE Vector stops_at(Lane stops, std::size_t /*i*/, Vector need) {
        alignas(16) static constexpr std::uint8_t kFrom[16] = {0, 63, 62, 60, 56, 48, 32};
        const U8 forced = hn::LoadDup128(kU8, kFrom);
        const U8 all = forced | hn::IfThenZeroElse(forced == hn::Zero(kU8), hn::Set(kU8, stops));
        return hn::TableLookupBytesOr0(all, hn::Min(need, hn::Set(kTag, kDice)));
    }

    static HWY_INLINE Vector stops_at(const std::uint8_t* stops, std::size_t i, Vector need) {
        return load_as(kTag, &stops[i]) | stops_at(Lane{0}, i, need);
    }

    /// Returns the shortest of `lengths`, or 0. Its bit is folded into the range of a shuffle: 16 becomes 15, and 32
    /// becomes 14.
    static HWY_INLINE Vector shortest(Vector lengths) {
        alignas(16) static constexpr std::uint8_t kLength[16] = {0, 1, 2, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 6, 5};
        const Vector bit = lengths & hn::Neg(lengths);
        const Vector folded = hn::Min(bit, hn::Set(kTag, 15)) + hn::VecFromMask(kTag, bit == hn::Set(kTag, 32));
        return hn::TableLookupBytes(hn::LoadDup128(kU8, kLength), folded);
    }

    HWY_INLINE auto is_live(std::size_t i) const { return hn::MaskFromVec(hn::Load(kTag, &live_[i])); }

    Row<Lane> live_;  // A lane is all ones until the game ends.
    Row<Lane> recent_turns_;
    Row<Lane> needs_[kMostPlayers];  // These are by seat, and the winner's is 0 or less.
    std::uint32_t* turns_;
    std::size_t players_;
    std::size_t size_;
};

}  // namespace dicelab::run_for_it::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
