// A slice of sets, one in each 32-bit lane, takes each turn together, and all rotations play it on the same dice. A
// turn goes on four dice at a time. The gains that those reach and the gains at which a policy stops are both masks, so
// the player banks at the lowest bit that they share. Each stage is a short loop over the vectors that are still
// rolling, which lets the CPU overlap them.
#include "sim/pig/kernel.h"

#include <numeric>

#include "sim/dispatch.h"
#include "sim/interrupt.h"
#include "sim/pig/rules.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/pig/kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/call-inl.h"

HWY_BEFORE_NAMESPACE();
namespace dicelab::pig::HWY_NAMESPACE {
#if DICELAB_HAS_LANES
namespace {

using namespace dicelab::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace): this target's own vector types
using race::LanePolicy;

constexpr int kDicePerWord = TurnDice::kDicePerWord;

/// The sets that are in play at once; their state stays in the first-level cache.
constexpr std::size_t kSlice = 256;
constexpr std::size_t kVectors = kSlice / kLanes;

HWY_INLINE bool any(U32 mask) { return !hn::AllFalse(kU32, hn::MaskFromVec(mask)); }

/// Some of the vectors of a slice, by number.
class Vectors {
  public:
    explicit Vectors(std::size_t count) : count_(count) { std::iota(numbers_.begin(), numbers_.end(), 0); }

    const std::uint32_t* begin() const { return numbers_.data(); }
    const std::uint32_t* end() const { return numbers_.data() + count_; }
    bool empty() const { return count_ == 0; }

    /// Without a branch for the CPU to guess.
    template <class Stays>
    HWY_INLINE void keep_if(Stays stays) {
        std::size_t kept = 0;
        for (const std::uint32_t vector : *this) {
            numbers_[kept] = vector;
            kept += stays(vector) ? 1 : 0;
        }
        count_ = kept;
    }

  private:
    std::array<std::uint32_t, kVectors> numbers_;
    std::size_t count_;
};

/// The words of one Philox call, for some vectors of a slice.
class Call {
  public:
    // GCC compiles an implicit constructor for the wrong target on ARM.
    Call() : words_{}, sets_{} {}

    void draw(const LaneCall& call, const std::uint32_t* sets, const Vectors& vectors) {
        std::size_t count = 0;
        for (const std::uint32_t vector : vectors) {
            hn::Store(hn::Load(kU32, &sets[vector * kLanes]), kU32, &sets_[count * kLanes]);
            places_[vector] = count++;
        }
        call.draw(sets_, count, words_);
    }

    HWY_INLINE U32 word(std::size_t vector, std::size_t number) const { return words_[places_[vector]].word[number]; }

  private:
    LaneWords words_[kVectors];
    alignas(64) std::uint32_t sets_[kSlice];
    std::uint32_t places_[kVectors];
};

/// The dice of one word, for a player who never stops. In a mask, bit n stands for a gain of n points over `held`.
struct Rolls {
    U32 held;                 // before these dice
    U32 gain;                 // of all of them
    U32 after[kDicePerWord];  // the bit of each die, or 0 from a bust on
    U32 reached;              // all those bits

    /// Goes on from the word before.
    HWY_INLINE void roll(U32 word) {
        U32 fraction = hn::ShiftRight<32 - TurnDice::kBits>(word);
        U32 bit = splat(1);
        held = held + gain;
        gain = reached = hn::Zero(kU32);
        for (U32& die : after) {
            fraction = (fraction & splat((1U << TurnDice::kBits) - 1)) * splat(6);
            const U32 face = hn::ShiftRight<TurnDice::kBits>(fraction) + splat(1);
            die = bit = hn::IfThenZeroElse(face == splat(kBustFace), bit << face);
            gain = gain + face;
            reached = reached | bit;
        }
    }

    /// The gains of the dice whose bits are set in `dice`.
    HWY_INLINE U32 gains_of(U32 dice) const {
        U32 gains = hn::Zero(kU32);
        for (int i = 0; i < kDicePerWord; ++i)
            gains = gains | hn::IfThenElseZero(hn::TestBit(dice, splat(1U << i)), after[i]);
        return gains;
    }

    /// The gains with which the turn holds `points` or more.
    HWY_INLINE U32 gains_from(U32 points) const {
        const auto lacking = hn::Max(hn::BitCast(kI32, points - held), hn::Zero(kI32));
        return splat(~0U) << hn::Min(hn::BitCast(kU32, lacking), splat(31));
    }

    /// The gains at which the row of a table stops. Four bytes hold them all. Lanes that are not `asked` may lie
    /// outside the table, so they read its first bytes.
    HWY_INLINE U32 gains_in(const std::uint8_t* table, U32 row, U32 asked) const {
        const auto offset = hn::BitCast(kI32, (row + hn::ShiftRight<3>(held)) & asked);
        const U32 bits = hn::GatherOffset(kU32, reinterpret_cast<const std::uint32_t*>(table), offset);
        return hn::ShiftLeft<1>(bits >> (held & splat(7)));
    }

    /// What the turn holds at the least of `gains`, which is read from the exponent of a float.
    HWY_INLINE U32 points_at(U32 gains) const {
        const auto lanes = hn::BitCast(kI32, gains);
        const auto least = hn::ConvertTo(hn::ScalableTag<float>(), lanes & hn::Neg(lanes));
        return held + hn::ShiftRight<23>(hn::BitCast(kU32, least)) - splat(127);
    }
};

/// One rotation of a slice, by vector.
struct Games {
    U32 live[kVectors];     // all ones until the game ends
    U32 rolling[kVectors];  // and until the turn does
    U32 rows[kVectors];     // where the mover's position begins in the table
    U32 turns[kVectors];
    U32 scores[kMostPlayers][kVectors];
    int seat;  // to roll
};

class Kernel final : public Engine {
  public:
    Kernel(const race::Rules& rules, race::Scores start, std::span<const LanePolicy> policies)
        : games_(new Games[policies.size()]{}),
          start_(std::move(start)),
          policies_(policies.begin(), policies.end()),
          players_(static_cast<int>(policies.size())),
          target_(rules.target) {
        for (const LanePolicy& policy : policies) flips_coins_ |= policy.kind == LanePolicy::Kind::coin;
    }

    void play(const Batch& batch, std::span<Outcomes> rotations) override {
        const std::span all(games_.get(), rotations.size());
        for (std::size_t first = 0; first < batch.size; first += kSlice) {
            const std::size_t size = std::min(kSlice, batch.size - first);
            const Vectors slice((size + kLanes - 1) / kLanes);
            for (std::size_t i = 0; i < all.size(); ++i) set_up(all[i], rotations[i].starter, slice, size);
            Vectors playing = slice;
            for (std::uint32_t turn = 0; !playing.empty(); ++turn) {
                throw_if_interrupted();
                if (turn == kMostTurns) throw_endless_game();
                play_turn(all, playing, batch.key, &batch.sets[first], turn);
                keep_where(playing, all, &Games::live);
            }
            for (std::size_t i = 0; i < all.size(); ++i) record(all[i], slice, first, rotations[i]);
        }
    }

  private:
    void set_up(Games& games, int starter, const Vectors& slice, std::size_t size) const {
        for (const std::size_t vector : slice) {
            for (int seat = 0; seat < players_; ++seat) games.scores[seat][vector] = splat(start_[seat]);
            games.turns[vector] = hn::Zero(kU32);
            games.live[vector] = hn::VecFromMask(kU32, hn::FirstN(kU32, std::min(size - vector * kLanes, kLanes)));
        }
        games.seat = starter;
    }

    /// Keeps the vectors in which any rotation has a lane of `mask` set.
    static HWY_NOINLINE void keep_where(Vectors& vectors, std::span<const Games> all, U32 (Games::*mask)[kVectors]) {
        vectors.keep_if([&](std::size_t vector) {
            U32 lanes = hn::Zero(kU32);
            for (const Games& games : all) lanes = lanes | (games.*mask)[vector];
            return any(lanes);
        });
    }

    void play_turn(std::span<Games> all, const Vectors& playing, const GameKey& key, const std::uint32_t* sets,
                   std::uint32_t turn) {
        for (Games& games : all) start_turn(games, playing);
        for (const std::size_t vector : playing) rolls_[vector].held = rolls_[vector].gain = hn::Zero(kU32);
        Vectors rolling = playing;
        for (int die = 0; !rolling.empty(); die += kDicePerWord) {
            if (die % TurnDice::kDicePerCall == 0)
                dice_.draw({key, Purpose::dice, TurnDice::call(turn, die)}, sets, rolling);
            if (flips_coins_ && die % race::Coin::kFlipsPerWord == 0)
                coins_.draw({key, Purpose::coin, race::Coin::call(turn, die + 1)}, sets, rolling);
            roll(rolling, die / kDicePerWord % 4);
            for (Games& games : all) decide(games, rolling, turn, die);
            keep_where(rolling, all, &Games::rolling);
        }
        for (Games& games : all) end_turn(games, playing);
    }

    HWY_NOINLINE void roll(const Vectors& rolling, std::size_t word) {
        for (const std::size_t vector : rolling) rolls_[vector].roll(dice_.word(vector, word));
    }

    HWY_NOINLINE void start_turn(Games& games, const Vectors& playing) const {
        for (const std::size_t vector : playing) games.rolling[vector] = games.live[vector];
        const LanePolicy& policy = policies_[games.seat];
        if (policy.kind == LanePolicy::Kind::table) find_rows(games, playing, *policy.table);
    }

    /// A point is a unit, so a score is its own level.
    HWY_INLINE void find_rows(Games& games, const Vectors& playing, const race::StopTable& table) const {
        const auto scores_at = [&](int place) { return games.scores[(games.seat + place) % players_]; };
        const U32 target = splat(target_);
        const U32* digits = scores_at(players_ - 1);
        for (int place = players_ - 2; place > 0; --place, digits = games.rows) {
            const U32* scores = scores_at(place);
            const bool merges = table.sees() == race::StopTable::Sees::leader;
            for (const std::size_t vector : playing)
                games.rows[vector] =
                    merges ? hn::Max(digits[vector], scores[vector]) : digits[vector] * target + scores[vector];
        }
        const U32* own = scores_at(0);
        const U32 stride = splat(table.stride());
        for (const std::size_t vector : playing) games.rows[vector] = (digits[vector] * target + own[vector]) * stride;
    }

    /// On the word that begins with die number `die`.
    HWY_NOINLINE void decide(Games& games, const Vectors& rolling, std::uint32_t turn, int die) const {
        const LanePolicy& policy = policies_[games.seat];
        if (policy.kind == LanePolicy::Kind::threshold) {
            bank(games, rolling, policy.units, [](std::size_t /*vector*/) { return hn::Zero(kU32); });
        } else if (policy.kind == LanePolicy::Kind::coin) {
            bank(games, rolling, target_, [&](std::size_t vector) {
                const U32 flips = coins_.word(vector, turn % 4);
                return rolls_[vector].gains_of(hn::ShiftRightSame(flips, die % race::Coin::kFlipsPerWord));
            });
        } else {
            bank(games, rolling, target_, [&, table = policy.table->bytes()](std::size_t vector) {
                return rolls_[vector].gains_in(table, games.rows[vector], games.rolling[vector]);
            });
        }
    }

    /// The mover stops with `enough` points, with those that win, and at the gains `stops(vector)`.
    template <class Stops>
    HWY_INLINE void bank(Games& games, const Vectors& rolling, int enough, Stops stops) const {
        U32* scores = games.scores[games.seat];
        const U32 target = splat(target_);
        for (const std::size_t vector : rolling) {
            const Rolls& rolls = rolls_[vector];
            const U32 forced = rolls.gains_from(hn::Min(target - scores[vector], splat(enough)));
            const U32 gains = rolls.reached & games.rolling[vector] & (stops(vector) | forced);
            const Mask32 busts = is_zero(rolls.after[kDicePerWord - 1]);
            scores[vector] = scores[vector] + hn::IfThenZeroElse(is_zero(gains), rolls.points_at(gains));
            games.rolling[vector] = hn::IfThenElseZero(hn::AndNot(busts, is_zero(gains)), games.rolling[vector]);
        }
    }

    HWY_NOINLINE void end_turn(Games& games, const Vectors& playing) const {
        const U32* scores = games.scores[games.seat];
        const U32 target = splat(target_);
        for (const std::size_t vector : playing) {
            games.turns[vector] = games.turns[vector] - games.live[vector];
            games.live[vector] = hn::IfThenElseZero(less(scores[vector], target), games.live[vector]);
        }
        games.seat = games.seat + 1 == players_ ? 0 : games.seat + 1;
    }

    void record(const Games& games, const Vectors& slice, std::size_t first, Outcomes& outcomes) const {
        for (const std::size_t vector : slice) {
            const std::size_t i = first + vector * kLanes;
            U32 winner = hn::Zero(kU32);
            for (int seat = 0; seat < players_; ++seat) {
                winner = hn::IfThenElse(less(games.scores[seat][vector], splat(target_)), winner, splat(seat));
                hn::Store(games.scores[seat][vector], kU32, &outcomes.points[seat][i]);
            }
            hn::Store(winner, kU32, &outcomes.winner[i]);
            hn::Store(games.turns[vector], kU32, &outcomes.turns[i]);
        }
    }

    Call dice_;
    Call coins_;
    Rolls rolls_[kVectors]{};
    std::unique_ptr<Games[]> games_;
    race::Scores start_;
    std::vector<LanePolicy> policies_;
    int players_;
    int target_;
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
}  // namespace dicelab::pig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicelab::pig {

HWY_EXPORT(new_kernel);

std::unique_ptr<Engine> make_kernel(Isa isa, const race::Rules& rules, const race::Scores& start,
                                    std::span<const race::LanePolicy> policies) {
    return std::unique_ptr<Engine>(DICELAB_FOR_TARGET(new_kernel, isa)(rules, start, policies));
}

}  // namespace dicelab::pig
#endif
