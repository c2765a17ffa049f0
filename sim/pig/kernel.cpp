// A vector of sets, one in each 32-bit lane, takes each turn together. A turn goes on, die by die, until every lane
// has busted or banked, and all rotations play it on the same dice.
#include "sim/pig/kernel.h"

#include "sim/dispatch.h"
#include "sim/interrupt.h"
#include "sim/pig/rules.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/pig/kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/dice-inl.h"

HWY_BEFORE_NAMESPACE();
namespace dicelab::pig::HWY_NAMESPACE {
#if DICELAB_HAS_LANES
namespace {

using namespace dicelab::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace): this target's own vector types
using race::LanePolicy;

constexpr int kLongestTurn = 512;  // dice: each adds 2 or more towards a target of at most 1000

/// The faces of one turn, drawn as far as any rotation asks for them.
class LaneDice {
  public:
    explicit LaneDice(const GameKey& key) : stream_(key, Purpose::dice) {}

    HWY_INLINE void start_turn(U32 sets, std::uint32_t turn) {
        sets_ = sets;
        turn_ = turn;
        drawn_ = 0;
    }

    /// Dice `first` to `first` + 3.
    HWY_INLINE const U32* four_from(int first) {
        if (first < drawn_) return &faces_[first];
        if (first % TurnDice::kDicePerCall == 0) words_ = stream_.call(sets_, TurnDice::call(turn_, first));
        U32 fraction = hn::ShiftRight<32 - TurnDice::kBits>(words_.word[first / TurnDice::kDicePerWord % 4]);
        for (int i = 0; i < TurnDice::kDicePerWord; ++i) {
            fraction = (fraction & splat((1U << TurnDice::kBits) - 1)) * splat(6);
            faces_[drawn_++] = hn::ShiftRight<TurnDice::kBits>(fraction) + splat(1);
        }
        return &faces_[first];
    }

  private:
    LaneStream stream_;
    U32 sets_;
    LaneWords words_;
    U32 faces_[kLongestTurn];
    std::uint32_t turn_ = 0;
    int drawn_ = 0;
};

struct Game {
    U32 scores[kMostPlayers];
    U32 turns;
    U32 live;  // all ones until the game ends
    int seat;  // to roll
};

class Kernel final : public Engine {
  public:
    Kernel(const race::Rules& rules, race::Scores start, std::span<const LanePolicy> policies)
        : start_(std::move(start)),
          policies_(policies.begin(), policies.end()),
          players_(static_cast<int>(policies.size())),
          target_(rules.target) {}

    void play(const Batch& batch, std::span<Outcomes> rotations) override {
        LaneDice dice(batch.key);
        const LaneStream coins(batch.key, Purpose::coin);
        const std::span games(games_, rotations.size());
        for (std::size_t first = 0; first < batch.size; first += kLanes) {
            const U32 sets = hn::Load(kU32, &batch.sets[first]);
            for (std::size_t i = 0; i < games.size(); ++i) set_up(games[i], rotations[i].starter, batch.size - first);
            bool any_live = true;
            for (std::uint32_t turn = 0; any_live; ++turn) {
                throw_if_interrupted();
                if (turn == kMostTurns) throw_endless_game();
                dice.start_turn(sets, turn);
                any_live = false;
                for (Game& game : games) any_live |= play_turn(game, dice, coins, sets, turn);
            }
            for (std::size_t i = 0; i < games.size(); ++i) record(games[i], first, rotations[i]);
        }
    }

  private:
    HWY_INLINE void set_up(Game& game, int starter, std::size_t sets_left) const {
        for (int seat = 0; seat < players_; ++seat) game.scores[seat] = splat(start_[seat]);
        game.turns = hn::Zero(kU32);
        game.live = hn::VecFromMask(kU32, hn::FirstN(kU32, std::min(sets_left, kLanes)));
        game.seat = starter;
    }

    /// Returns whether any lane goes on.
    HWY_INLINE bool play_turn(Game& game, LaneDice& dice, const LaneStream& coins, U32 sets, std::uint32_t turn) const {
        const LanePolicy& policy = policies_[game.seat];
        const bool is_threshold = policy.kind == LanePolicy::Kind::threshold;
        const U32 enough =
            hn::Min(splat(target_) - game.scores[game.seat], splat(is_threshold ? policy.units : target_));
        const U32 row = policy.kind == LanePolicy::Kind::table ? table_row(game, *policy.table) : hn::Zero(kU32);
        U32 flips = hn::Zero(kU32);
        U32 points = hn::Zero(kU32);
        Mask32 rolling = hn::MaskFromVec(game.live);
        for (int first = 0; !hn::AllFalse(kU32, rolling); first += TurnDice::kDicePerWord) {
            const U32* faces = dice.four_from(first);
            if (policy.kind == LanePolicy::Kind::coin && first % race::Coin::kFlipsPerWord == 0) {
                flips = coins.call(sets, race::Coin::call(turn, first + 1)).word[turn % 4];
            }
            for (int i = 0; i < TurnDice::kDicePerWord; ++i) {
                const Mask32 busts = hn::And(rolling, faces[i] == splat(kBustFace));
                points = hn::IfThenZeroElse(busts, points + hn::IfThenElseZero(rolling, faces[i]));
                rolling = hn::And(hn::AndNot(busts, rolling), less(points, enough));
                if (is_threshold) continue;
                const U32 stops = policy.kind == LanePolicy::Kind::coin
                                      ? hn::ShiftRightSame(flips, (first + i) % race::Coin::kFlipsPerWord)
                                      : table_bit(*policy.table, row, points, rolling);
                rolling = hn::And(rolling, is_zero(stops & splat(1)));
            }
        }
        const U32 score = game.scores[game.seat] = game.scores[game.seat] + points;
        game.turns = game.turns - game.live;
        game.live = hn::IfThenElseZero(less(score, splat(target_)), game.live);
        game.seat = game.seat + 1 == players_ ? 0 : game.seat + 1;
        return !hn::AllFalse(kU32, hn::MaskFromVec(game.live));
    }

    /// Where the mover's position begins in the table. A point is a unit, so a score is its own level.
    HWY_INLINE U32 table_row(const Game& game, const race::StopTable& table) const {
        const auto at = [&](int place) { return game.scores[(game.seat + place) % players_]; };
        U32 position = at(players_ - 1);
        for (int place = players_ - 2; place >= 0; --place) {
            const bool merges = place > 0 && table.sees() == race::StopTable::Sees::leader;
            position = merges ? hn::Max(position, at(place)) : position * splat(target_) + at(place);
        }
        return position * splat(table.stride());
    }

    /// In the lowest bit. Lanes that are not asked may lie outside the table, so they read its first byte.
    static HWY_INLINE U32 table_bit(const race::StopTable& table, U32 row, U32 points, Mask32 asked) {
        const U32 bit = points - splat(1);
        const auto offset = hn::BitCast(kI32, hn::IfThenElseZero(asked, row + hn::ShiftRight<3>(bit)));
        return hn::GatherOffset(kU32, reinterpret_cast<const std::uint32_t*>(table.bytes()), offset) >>
               (bit & splat(7));
    }

    HWY_INLINE void record(const Game& game, std::size_t first, Outcomes& outcomes) const {
        U32 winner = hn::Zero(kU32);
        for (int seat = 0; seat < players_; ++seat) {
            winner = hn::IfThenElse(less(game.scores[seat], splat(target_)), winner, splat(seat));
            hn::Store(game.scores[seat], kU32, &outcomes.points[seat][first]);
        }
        hn::Store(winner, kU32, &outcomes.winner[first]);
        hn::Store(game.turns, kU32, &outcomes.turns[first]);
    }

    Game games_[kMostPlayers];
    race::Scores start_;
    std::vector<LanePolicy> policies_;
    int players_;
    int target_;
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
