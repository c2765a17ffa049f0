// A group of sets, one in each 16-bit lane, plays all its rotations on the same chains until its last game ends. A
// player's state is the number of dice still needed. A policy is a mask of the lengths at which it stops, so a turn
// banks the lowest bit of `chain & stops`.
#include "sim/run_for_it/kernel.h"

#include <algorithm>

#include "sim/dispatch.h"
#include "sim/interrupt.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/run_for_it/kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/run_for_it/chains-inl.h"

HWY_BEFORE_NAMESPACE();
namespace dicelab::run_for_it::HWY_NAMESPACE {
#if DICELAB_HAS_LANES
namespace {

using race::LanePolicy;
constexpr std::uint32_t kTurnsPerCall = ChainTable::kTurnsPerCall;

HWY_INLINE I16 splat16(int value) { return hn::Set(kI16, static_cast<std::int16_t>(value)); }

/// For indices from 0 to 15, with 0 in the table's first entry: the high byte of each lane looks that up.
HWY_INLINE I16 look_up(const std::uint8_t (&table)[16], I16 index) {
    return hn::TableLookupBytes(hn::LoadDup128(kU8, table), index);
}

/// The lengths of `need` dice or more, which win, and the run of six.
HWY_INLINE I16 forced_stops(I16 need) {
    alignas(16) static constexpr std::uint8_t kFrom[16] = {0, 63, 62, 60, 56, 48, 32};
    return hn::TableLookupBytesOr0(hn::LoadDup128(kU8, kFrom), hn::Min(need, splat16(kDice)));
}

/// The shortest of `lengths`, or 0. The multiplier is a de Bruijn sequence: each bit gives other leading bits.
HWY_INLINE I16 shortest(I16 lengths) {
    alignas(16) static constexpr std::uint8_t kLength[16] = {0, 1, 2, 5, 3, 0, 6, 0, 0, 4};
    const I16 lowest = lengths & hn::Neg(lengths);
    return look_up(kLength, hn::BitCast(kI16, hn::ShiftRight<12>(hn::BitCast(kU16, lowest * splat16(0x135E)))));
}

struct Halves {
    U32 half[2];
};

HWY_INLINE Halves widen(I16 values) {
    constexpr hn::Half<decltype(kI16)> kHalf;
    return {{hn::BitCast(kU32, hn::PromoteTo(kI32, hn::LowerHalf(kHalf, values))),
             hn::BitCast(kU32, hn::PromoteTo(kI32, hn::UpperHalf(kHalf, values)))}};
}

/// The low 16 bits of each.
HWY_INLINE I16 narrow(U32 lower, U32 upper) {
    return hn::ConcatEven(kI16, hn::BitCast(kI16, upper), hn::BitCast(kI16, lower));
}

struct Seat {
    I16 stops;  // of a threshold
    LanePolicy policy;
    int start = 0;
    int need = 0;
};

struct Game {
    I16 need[kMostPlayers];  // by seat; the winner's is 0 or less
    I16 live;                // all ones until the game ends
    Halves turns;
    int seat;  // to roll
};

class Kernel final : public Engine {
  public:
    Kernel(const race::Rules& rules, const race::Scores& start, std::span<const LanePolicy> policies)
        : table_(ChainTable::of(retry_rule(rules))), players_(static_cast<int>(policies.size())), goal_(rules.goal()) {
        for (int i = 0; i < players_; ++i) {
            const int shortest_stop = std::clamp(policies[i].units, 1, kDice);
            seats_[i] = {splat16(63 >> (shortest_stop - 1) << (shortest_stop - 1)), policies[i], start[i],
                         rules.need(start[i])};
            flips_coins_ |= policies[i].kind == LanePolicy::Kind::coin;
        }
    }

    void play(const Batch& batch, std::span<Outcomes> rotations) override {
        const LaneChains chains(table_, batch);
        const LaneStream coins(batch.key, Purpose::coin);
        const std::span games(games_, rotations.size());
        for (std::size_t first = 0; first < batch.size; first += kGroupSize) {
            for (std::size_t i = 0; i < games.size(); ++i) set_up(games[i], rotations[i].starter, batch.size - first);
            bool any_live = true;
            for (std::uint32_t call = 0; any_live; ++call) {
                throw_if_interrupted();
                if (call == kMostTurns / kTurnsPerCall) throw_endless_game();
                chains.draw(first, call, chains_);
                if (flips_coins_) flip(coins, &batch.sets[first], call);
                any_live = false;
                for (Game& game : games) any_live |= play_turns(game);
            }
            for (std::size_t i = 0; i < games.size(); ++i) record(games[i], first, rotations[i]);
        }
    }

  private:
    HWY_INLINE void set_up(Game& game, int starter, std::size_t sets_left) const {
        for (int i = 0; i < players_; ++i) game.need[i] = splat16(seats_[i].need);
        game.live = hn::VecFromMask(kI16, hn::FirstN(kI16, std::min(sets_left, kGroupSize)));
        game.turns = {{hn::Zero(kU32), hn::Zero(kU32)}};
        game.seat = starter;
    }

    void flip(const LaneStream& coins, const std::uint32_t* sets, std::uint32_t call) {
        for (std::uint32_t turn = 0; turn < kTurnsPerCall; turn += 4) {
            const std::uint32_t index = race::Coin::call(call * kTurnsPerCall + turn, 1);
            const LaneWords lower = coins.call(hn::Load(kU32, sets), index);
            const LaneWords upper = coins.call(hn::Load(kU32, sets + kLanes), index);
            for (std::uint32_t i = 0; i < 4; ++i) flips_[turn + i] = narrow(lower.word[i], upper.word[i]);
        }
    }

    HWY_INLINE I16 stops(const Game& game, int seat, std::uint32_t turn) const {
        const LanePolicy& policy = seats_[seat].policy;
        if (policy.kind == LanePolicy::Kind::threshold) return seats_[seat].stops;
        if (policy.kind == LanePolicy::Kind::coin) return flips_[turn];
        const Halves positions = table_positions(game, seat, policy.table->sees());
        // A table of Run For It has one byte a position. The three that come with it fall outside every chain.
        const auto* bytes = reinterpret_cast<const std::uint32_t*>(policy.table->bytes());
        return narrow(hn::GatherOffset(kU32, bytes, hn::BitCast(kI32, positions.half[0])),
                      hn::GatherOffset(kU32, bytes, hn::BitCast(kI32, positions.half[1])));
    }

    HWY_INLINE Halves table_positions(const Game& game, int seat, race::StopTable::Sees sees) const {
        // A winner's level is past the table.
        const auto level = [&](I16 need) { return widen(splat16(goal_) - hn::Max(need, splat16(1))); };
        const auto at = [&](int place) {
            return game.need[seat + place < players_ ? seat + place : seat + place - players_];
        };
        I16 last = at(players_ - 1);
        int place = players_ - 2;
        for (; sees == race::StopTable::Sees::leader && place > 0; --place) last = hn::Min(last, at(place));
        Halves positions = level(last);
        for (; place >= 0; --place) {
            const Halves digit = level(at(place));
            for (const int i : {0, 1}) positions.half[i] = positions.half[i] * splat(goal_) + digit.half[i];
        }
        return positions;
    }

    /// Returns whether any lane goes on.
    HWY_INLINE bool play_turns(Game& game) const {
        I16 live = game.live;
        I16 turns = hn::Zero(kI16);
        int seat = game.seat;
#pragma GCC unroll 8
        for (std::uint32_t turn = 0; turn < kTurnsPerCall; ++turn) {
            const I16 chosen = stops(game, seat, turn);
            const I16 need =
                game.need[seat] - (shortest(chains_[turn] & (chosen | forced_stops(game.need[seat]))) & live);
            game.need[seat] = need;
            turns = turns - live;
            live = hn::IfThenElseZero(need > hn::Zero(kI16), live);
            seat = seat + 1 == players_ ? 0 : seat + 1;
        }
        const Halves played = widen(turns);
        for (const int i : {0, 1}) game.turns.half[i] = game.turns.half[i] + played.half[i];
        game.live = live;
        game.seat = seat;
        return !hn::AllFalse(kI16, hn::MaskFromVec(live));
    }

    HWY_INLINE void record(const Game& game, std::size_t first, Outcomes& outcomes) const {
        I16 winner = hn::Zero(kI16);
        for (int seat = 0; seat < players_; ++seat) {
            winner = hn::IfThenElse(game.need[seat] > hn::Zero(kI16), winner, splat16(seat));
            Halves points = widen(splat16(seats_[seat].need) - game.need[seat]);
            for (U32& half : points.half) half = half * splat(kPointsPerDie) + splat(seats_[seat].start);
            store(points, outcomes.points[seat], first);
        }
        store(widen(winner), outcomes.winner, first);
        store(game.turns, outcomes.turns, first);
    }

    static HWY_INLINE void store(const Halves& values, Column& column, std::size_t first) {
        hn::Store(values.half[0], kU32, &column[first]);
        hn::Store(values.half[1], kU32, &column[first + kLanes]);
    }

    I16 chains_[kTurnsPerCall];
    I16 flips_[kTurnsPerCall];
    Seat seats_[kMostPlayers];
    Game games_[kMostPlayers];
    const ChainTable& table_;
    int players_;
    int goal_;
    bool flips_coins_ = false;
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
