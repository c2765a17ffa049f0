// All rotations of a batch are played on the same chains until most games are over. The rest are then packed side by
// side, so that few lanes wait for the longest games. Each stage is a short loop over the games, which lets the
// CPU overlap them.
#include "sim/run_for_it/kernel.h"

#include <algorithm>

#include "base/interrupt.h"
#include "sim/dispatch.h"
#include "sim/run_for_it/coin.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/run_for_it/kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/call-inl.h"
#include "sim/run_for_it/chains-inl.h"
#include "sim/run_for_it/games-inl.h"
#include "sim/run_for_it/table-inl.h"

HWY_BEFORE_NAMESPACE();
namespace dicelab::run_for_it::HWY_NAMESPACE {
#if DICELAB_HAS_LANES
namespace {

using Sets = std::span<const std::uint32_t>;
constexpr std::uint32_t kTurnsPerCall = ChainTable::kTurnsPerCall;

template <class Lane>
class Kernel final : public Engine {
  public:
    Kernel(const Rules& rules, const Scores& start, std::span<const LanePolicy> policies)
        : dice_(ChainTable::of(rules.retry)),
          policies_(policies.begin(), policies.end()),
          rotations_(new Rotation[policies.size()]),
          goal_(rules.goal()) {
        for (const int score : start) {
            needs_.push_back(rules.need(score));
            finishes_.push_back(score + kPointsPerDie * rules.need(score));
        }
        for (const LanePolicy& policy : policies) flips_coins_ |= policy.kind == LanePolicy::Kind::coin;
    }

    void play(const Batch& batch, std::span<Outcomes> outcomes) override {
        const std::span rotations(rotations_.get(), outcomes.size());
        for (std::size_t i = 0; i < rotations.size(); ++i) {
            rotations[i].games.set_up(needs_, batch.size, outcomes[i].turns);
            rotations[i].starter = outcomes[i].starter;
        }
        const std::uint32_t turn = play_most(rotations, batch, batch.sets, batch.size, 0);
        for (std::size_t i = 0; i < rotations.size(); ++i) {
            play_rest(rotations[i], batch, turn);
            rotations[i].games.record(finishes_, outcomes[i]);
        }
    }

  private:
    struct Rotation {
        Games<Lane> games;
        int starter;
    };

    /// Plays from `turn` on until it pays to pack the games that are left. Returns the turn that comes next.
    std::uint32_t play_most(std::span<Rotation> rotations, const Batch& batch, const Column& sets, std::size_t size,
                            std::uint32_t turn) {
        // Packed games no longer share their chains, so there should not be many more of them than there are sets.
        const std::size_t few = std::min(size * 3 / 2, size * rotations.size() / 3);
        for (std::uint32_t played = kTurnsPerCall;; played += kTurnsPerCall) {
            play_call(rotations, batch, {sets.data(), whole_groups(size)}, turn + played - kTurnsPerCall);
            std::size_t live = 0;
            for (const Rotation& rotation : rotations) live += rotation.games.count_live();
            if (live > few && played % Games<Lane>::kTurnsPerCarry != 0) continue;
            for (Rotation& rotation : rotations) rotation.games.carry_turns();
            if (live <= few) return turn + played;
        }
    }

    /// Packs the games that are left, again whenever most of them are over.
    void play_rest(Rotation& rotation, const Batch& batch, std::uint32_t turn) {
        packed_.starter = rotation.starter;
        for (Sets left; !(left = rotation.games.list_live(left_)).empty();) {
            for (std::size_t i = 0; i < left.size(); ++i) packed_sets_[i] = batch.sets[left[i]];
            packed_.games.set_up(needs_, left.size(), packed_turns_);
            packed_.games.borrow(rotation.games, left);
            turn = play_most({&packed_, 1}, batch, packed_sets_, left.size(), turn);
            packed_.games.give_back(rotation.games, left);
        }
    }

    /// Plays the turns of one Philox call.
    void play_call(std::span<Rotation> rotations, const Batch& batch, Sets sets, std::uint32_t turn) {
        throw_if_interrupted();
        if (turn >= kMostTurns) throw_endless_game();
        const std::uint32_t call = turn / kTurnsPerCall;
        LaneCall(batch.key, Purpose::dice, call).draw(sets.data(), sets.size() / kLanes, words_);
        dice_.draw(batch, sets, call, words_, chains_);
        if (flips_coins_) flip(batch.key, sets, turn);
        for (Rotation& rotation : rotations) play_turns(rotation, turn);
    }

    HWY_NOINLINE void flip(const GameKey& key, Sets sets, std::uint32_t turn) {
        constexpr hn::Rebind<std::uint8_t, decltype(kU32)> kLowBytes;
        for (std::uint32_t later = 0; later < kTurnsPerCall; later += 4) {
            LaneCall(key, Purpose::coin, Coin::call(turn + later)).draw(sets.data(), sets.size() / kLanes, words_);
            for (std::size_t i = 0; i < sets.size(); i += kLanes) {
                const LaneWords& words = words_[i / kLanes];
                for (std::uint32_t word = 0; word < 4; ++word)
                    hn::Store(hn::TruncateTo(kLowBytes, words.word[word]), kLowBytes, &flips_[later + word][i]);
            }
        }
    }

    HWY_NOINLINE void play_turns(Rotation& rotation, std::uint32_t turn) {
        Games<Lane>& games = rotation.games;
        const int players = static_cast<int>(policies_.size());
        int seat = static_cast<int>((rotation.starter + turn) % players);
        for (std::uint32_t later = 0; later < kTurnsPerCall; ++later, seat = seat + 1 == players ? 0 : seat + 1) {
            const LanePolicy& policy = policies_[seat];
            if (policy.kind == LanePolicy::Kind::fixed) {
                games.play_turn(seat, chains_[later], static_cast<Lane>(policy.stops));
            } else if (policy.kind == LanePolicy::Kind::coin) {
                games.play_turn(seat, chains_[later], flips_[later].data());
            } else {
                LaneTable<Lane>(*policy.table, goal_, games.needs(), seat, games.live())
                    .look_up(games.size(), looked_up_);
                games.play_turn(seat, chains_[later], looked_up_.data());
            }
        }
    }

    LaneWords words_[kBatchSize / kLanes]{};
    LaneChains dice_;
    TurnBytes chains_;
    TurnBytes flips_;
    Bytes looked_up_;

    Column left_;  // These are the games of a rotation that `packed_` has borrowed.
    Column packed_sets_{};
    Column packed_turns_;
    Rotation packed_;

    std::vector<LanePolicy> policies_;
    std::vector<int> needs_;     // Each seat needs so many dice at the start.
    std::vector<int> finishes_;  // At these scores the needs would be 0.
    std::unique_ptr<Rotation[]> rotations_;
    int goal_;
    bool flips_coins_ = false;
};

}  // namespace

Engine* new_kernel(const Rules& rules, const Scores& start, std::span<const LanePolicy> policies) {
    if (rules.goal() <= INT8_MAX) return new Kernel<std::int8_t>(rules, start, policies);
    return new Kernel<std::int16_t>(rules, start, policies);
}
#else
Engine* new_kernel(const Rules& /*rules*/, const Scores& /*start*/, std::span<const LanePolicy> /*policies*/) {
    return nullptr;
}
#endif
}  // namespace dicelab::run_for_it::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicelab::run_for_it {

HWY_EXPORT(new_kernel);

std::unique_ptr<Engine> make_kernel(Isa isa, const Rules& rules, const Scores& start,
                                    std::span<const LanePolicy> policies) {
    return std::unique_ptr<Engine>(DICELAB_FOR_TARGET(new_kernel, isa)(rules, start, policies));
}

}  // namespace dicelab::run_for_it
#endif
