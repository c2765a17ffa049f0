// Sets are played in groups, one in each 16-bit lane, with all their rotations on the same chains. A player's state is
// the number of dice still needed. A policy is a mask of the lengths at which it stops, so a turn banks the lowest bit
// of `chain & stops`. Each stage is a short loop over the groups that are still playing, which lets the CPU overlap
// them.
#include "sim/run_for_it/kernel.h"

#include <algorithm>

#include "sim/dispatch.h"
#include "sim/interrupt.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/run_for_it/kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/run_for_it/chains-inl.h"
#include "sim/run_for_it/table-inl.h"

HWY_BEFORE_NAMESPACE();
namespace dicelab::run_for_it::HWY_NAMESPACE {
#if DICELAB_HAS_LANES
namespace {

using race::LanePolicy;
constexpr std::uint32_t kTurnsPerCall = ChainTable::kTurnsPerCall;

/// Finished groups are dropped this often.
constexpr std::uint32_t kTurnsPerCheck = 4;

/// The lengths of `need` dice or more, which win, and the run of six. The high byte of a lane looks up 0.
HWY_INLINE I16 forced_stops(I16 need) {
    alignas(16) static constexpr std::uint8_t kFrom[16] = {0, 63, 62, 60, 56, 48, 32};
    return hn::TableLookupBytesOr0(hn::LoadDup128(kU8, kFrom), hn::Min(need, splat16(kDice)));
}

/// The shortest of `lengths`, or 0. The multiplier is a de Bruijn sequence: each bit gives other leading bits.
HWY_INLINE I16 shortest(I16 lengths) {
    alignas(16) static constexpr std::uint8_t kLength[16] = {0, 1, 2, 5, 3, 0, 6, 0, 0, 4};
    const auto product = hn::BitCast(kU16, (lengths & hn::Neg(lengths)) * splat16(0x135E));
    return hn::TableLookupBytes(hn::LoadDup128(kU8, kLength), hn::BitCast(kI16, hn::ShiftRight<12>(product)));
}

struct Seat {
    I16 threshold;
    LanePolicy policy;
    int start = 0;
    int need = 0;
};

/// One rotation of a slice, by group.
struct Games {
    I16 need[kMostPlayers][kGroups];  // by seat; the winner's is 0 or less
    I16 live[kGroups];                // all ones until the game ends
    I16 recent_turns[kGroups];
    Halves turns[kGroups];
    int seat;  // to roll
};

class Kernel final : public Engine {
  public:
    Kernel(const race::Rules& rules, const race::Scores& start, std::span<const LanePolicy> policies)
        : games_(new Games[policies.size()]),
          table_(ChainTable::of(retry_rule(rules))),
          players_(static_cast<int>(policies.size())),
          goal_(rules.goal()) {
        for (int i = 0; i < players_; ++i) {
            seats_[i] = {splat16(static_cast<int>(lengths_from(policies[i].units))), policies[i], start[i],
                         rules.need(start[i])};
            only_thresholds_ &= policies[i].kind == LanePolicy::Kind::threshold;
            flips_coins_ |= policies[i].kind == LanePolicy::Kind::coin;
        }
    }

    void play(const Batch& batch, std::span<Outcomes> rotations) override {
        const LaneChains chains(table_, batch);
        const LaneStream coins(batch.key, Purpose::coin);
        const std::span all(games_.get(), rotations.size());
        for (std::size_t first = 0; first < batch.size; first += kSlice) {
            const std::size_t size = std::min(kSlice, batch.size - first);
            set_up(all, rotations, size);
            for (std::uint32_t turn = 0; playing_count_ > 0; turn += kTurnsPerCheck) {
                if (turn % kTurnsPerCall == 0) draw(chains, coins, batch, first, turn);
                for (Games& games : all) {
                    play_turns(games, turn % kTurnsPerCall);
                    // Sixteen bits hold the turns of any but the longest games.
                    if (turn % (1 << 14) == (1 << 14) - kTurnsPerCheck) carry_turns(games, size);
                }
                drop_finished(all);
            }
            for (std::size_t i = 0; i < all.size(); ++i) record(all[i], first, size, rotations[i]);
        }
    }

  private:
    std::span<const std::uint32_t> playing() const { return {playing_, playing_count_}; }

    void set_up(std::span<Games> all, std::span<const Outcomes> rotations, std::size_t size) {
        playing_count_ = (size + kGroupSize - 1) / kGroupSize;
        for (std::uint32_t group = 0; group < playing_count_; ++group) playing_[group] = group;
        for (std::size_t i = 0; i < all.size(); ++i) {
            Games& games = all[i];
            games.seat = rotations[i].starter;
            for (int seat = 0; seat < players_; ++seat)
                std::fill_n(games.need[seat], playing_count_, splat16(seats_[seat].need));
            for (const std::uint32_t group : playing()) {
                games.live[group] =
                    hn::VecFromMask(kI16, hn::FirstN(kI16, std::min(size - group * kGroupSize, kGroupSize)));
                games.recent_turns[group] = hn::Zero(kI16);
                games.turns[group] = {{hn::Zero(kU32), hn::Zero(kU32)}};
            }
        }
    }

    HWY_NOINLINE void draw(const LaneChains& chains, const LaneStream& coins, const Batch& batch, std::size_t first,
                           std::uint32_t turn) {
        throw_if_interrupted();
        if (turn >= kMostTurns) throw_endless_game();
        for (const std::uint32_t group : playing()) {
            chains.draw(first + group * kGroupSize, turn / kTurnsPerCall, chains_[group]);
            if (flips_coins_) flip(coins, &batch.sets[first + group * kGroupSize], turn, flips_[group]);
        }
    }

    static HWY_NOINLINE void flip(const LaneStream& coins, const std::uint32_t* sets, std::uint32_t turn, I16* flips) {
        for (std::uint32_t later = 0; later < kTurnsPerCall; later += 4) {
            const LaneWords lower = coins.call(hn::Load(kU32, sets), race::Coin::call(turn + later, 1));
            const LaneWords upper = coins.call(hn::Load(kU32, sets + kLanes), race::Coin::call(turn + later, 1));
            for (std::uint32_t i = 0; i < 4; ++i)
                flips[later + i] =
                    hn::ConcatEven(kI16, hn::BitCast(kI16, upper.word[i]), hn::BitCast(kI16, lower.word[i]));
        }
    }

    /// Up to the next check. `first` counts within the Philox call.
    HWY_INLINE void play_turns(Games& games, std::uint32_t first) {
        if (only_thresholds_)
            return bank<kTurnsPerCheck>(games, first, [](std::size_t /*group*/, I16 threshold) { return threshold; });
        for (std::uint32_t turn = first; turn < first + kTurnsPerCheck; ++turn) {
            const LanePolicy& policy = seats_[games.seat].policy;
            if (policy.kind == LanePolicy::Kind::threshold) {
                bank<1>(games, turn, [](std::size_t /*group*/, I16 threshold) { return threshold; });
            } else if (policy.kind == LanePolicy::Kind::coin) {
                bank<1>(games, turn,
                        [this, turn](std::size_t group, I16 /*threshold*/) { return flips_[group][turn]; });
            } else {
                LaneTable(*policy.table, goal_, games.need, games.seat, players_).look_up(playing(), looked_up_);
                bank<1>(games, turn, [this](std::size_t group, I16 /*threshold*/) {
                    return hn::Load(kI16, &looked_up_[group * kGroupSize]);
                });
            }
        }
    }

    /// Several turns at once keep a group in registers. `stops` is given the mask of the mover's threshold.
    template <std::uint32_t kTurns, class Stops>
    HWY_INLINE void bank(Games& games, std::uint32_t first, Stops stops) const {
        I16* needs[kTurns];
        I16 thresholds[kTurns];
        for (std::uint32_t i = 0; i < kTurns; ++i) {
            needs[i] = games.need[games.seat];
            thresholds[i] = seats_[games.seat].threshold;
            games.seat = games.seat + 1 == players_ ? 0 : games.seat + 1;
        }
        for (const std::size_t group : playing()) {
            I16 live = games.live[group];
            I16 turns = games.recent_turns[group];
            const I16* chains = &chains_[group][first];
            for (std::uint32_t i = 0; i < kTurns; ++i) {
                const I16 before = needs[i][group];
                const I16 after =
                    before - (shortest(chains[i] & (stops(group, thresholds[i]) | forced_stops(before))) & live);
                needs[i][group] = after;
                turns = turns - live;
                live = hn::IfThenElseZero(after > hn::Zero(kI16), live);
            }
            games.live[group] = live;
            games.recent_turns[group] = turns;
        }
    }

    HWY_INLINE void drop_finished(std::span<const Games> all) {
        std::size_t kept = 0;
        for (const std::uint32_t group : playing()) {
            I16 live = hn::Zero(kI16);
            for (const Games& games : all) live = live | games.live[group];
            playing_[kept] = group;
            kept += hn::AllFalse(kI16, hn::MaskFromVec(live)) ? 0 : 1;
        }
        playing_count_ = kept;
    }

    static HWY_INLINE void carry_turns(Games& games, std::size_t size) {
        for (std::size_t group = 0; group * kGroupSize < size; ++group) {
            const Halves recent = widen(games.recent_turns[group]);
            for (const int i : {0, 1}) games.turns[group].half[i] = games.turns[group].half[i] + recent.half[i];
            games.recent_turns[group] = hn::Zero(kI16);
        }
    }

    void record(Games& games, std::size_t first, std::size_t size, Outcomes& outcomes) const {
        carry_turns(games, size);
        I16 winners[kGroups];
        for (int seat = 0; seat < players_; ++seat) {
            const I16 needed = splat16(seats_[seat].need);
            const U32 start = splat(seats_[seat].start);
            std::uint32_t* scores = &outcomes.points[seat][first];
            for (std::size_t group = 0; group * kGroupSize < size; ++group) {
                const I16 need = games.need[seat][group];
                winners[group] =
                    seat == 0 ? hn::Zero(kI16) : hn::IfThenElse(need > hn::Zero(kI16), winners[group], splat16(seat));
                Halves points = widen(needed - need);
                static_assert(kPointsPerDie == 5);
                for (U32& half : points.half) half = hn::ShiftLeft<2>(half) + half + start;
                points.store(&scores[group * kGroupSize]);
            }
        }
        for (std::size_t group = 0; group * kGroupSize < size; ++group) {
            widen(winners[group]).store(&outcomes.winner[first + group * kGroupSize]);
            games.turns[group].store(&outcomes.turns[first + group * kGroupSize]);
        }
    }

    Seat seats_[kMostPlayers];
    I16 chains_[kGroups][kTurnsPerCall];
    I16 flips_[kGroups][kTurnsPerCall];
    alignas(64) std::int16_t looked_up_[kSlice];
    std::uint32_t playing_[kGroups];
    std::size_t playing_count_ = 0;
    std::unique_ptr<Games[]> games_;

    const ChainTable& table_;
    int players_;
    int goal_;
    bool flips_coins_ = false;
    bool only_thresholds_ = true;
};

}  // namespace

Engine* new_kernel(const race::Rules& rules, const race::Scores& start, std::span<const race::LanePolicy> policies) {
    return new Kernel(rules, start, policies);
}
#else
Engine* new_kernel(const race::Rules& /*rules*/, const race::Scores& /*start*/,
                   std::span<const race::LanePolicy> /*policies*/) {
    return nullptr;
}
#endif
}  // namespace dicelab::run_for_it::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicelab::run_for_it {

HWY_EXPORT(new_kernel);

std::unique_ptr<Engine> make_kernel(Isa isa, const race::Rules& rules, const race::Scores& start,
                                    std::span<const race::LanePolicy> policies) {
    return std::unique_ptr<Engine>(DICELAB_FOR_TARGET(new_kernel, isa)(rules, start, policies));
}

}  // namespace dicelab::run_for_it
#endif
