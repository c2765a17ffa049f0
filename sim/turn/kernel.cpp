// All games of a batch take each turn together, a vector at a time, so that their lookups overlap. Until the last turns
// the same seat is to play in all of them; from there the plain engine finishes each.
#include <bit>

#include "base/interrupt.h"
#include "sim/dispatch.h"
#include "sim/turn/matchup.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/turn/kernel.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>

#include "sim/dice-inl.h"

HWY_BEFORE_NAMESPACE();
namespace dicelab::turn::HWY_NAMESPACE {
#if DICELAB_HAS_LANES
namespace {

using namespace dicelab::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace): this target's own vector types
using I32 = hn::Vec<decltype(kI32)>;
using Others = RaceTable::Others;

HWY_INLINE I32 load(const Column& column, std::size_t first) {
    return hn::BitCast(kI32, hn::Load(kU32, &column[first]));
}
HWY_INLINE void store(I32 values, Column& column, std::size_t first) {
    hn::Store(hn::BitCast(kU32, values), kU32, &column[first]);
}
HWY_INLINE I32 all(int value) { return hn::Set(kI32, value); }

/// Returns a bit for each lane. Each lane must be all ones or all zeros.
HWY_INLINE std::uint64_t bits_of(I32 flags) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(kI32, hn::MaskFromVec(flags), bits.data());
    return bits[0] | (kLanes > 8 ? bits[1] << 8U : 0U);
}

using GameBits = std::array<std::uint64_t, kBatchSize / 64>;

/// Lists where the vectors of a batch begin that still hold a game in play.
struct Vectors {
    std::array<std::uint16_t, kBatchSize / kLanes + 1> firsts;
    std::size_t size = 0;
};

/// Holds the games of one rotation. Its scores, in levels, and its turns lie in its `Outcomes`.
struct Games {
    Column live;  // A lane is all ones until the game leaves the kernel.
    Vectors vectors;
    int seat;
};

class Kernel final : public Engine {
  public:
    explicit Kernel(const Matchup& matchup)
        : matchup_(matchup),
          rules_(matchup.rules()),
          start_(matchup.start()),

          players_(matchup.players()),
          grain_(grain_of(rules_, start_)),
          goal_(rules_.is_race() ? (rules_.target + grain_ - 1) / grain_ : kHighestScore / grain_ + 1),
          open_turns_(rules_.is_race() ? kMostTurns + 1 : (rules_.rounds - 1) * players_ - start_.clock),
          games_(players_) {}

    void play(const Batch& batch, std::span<Outcomes> rotations) override {
        for (std::size_t i = 0; i < rotations.size(); ++i) set_up(games_[i], rotations[i], batch.size);
        play_open_turns(batch, rotations);
        for (Outcomes& outcomes : rotations)
            rules_.ends_at_once() ? name_winners(outcomes, batch.size) : finish_each(outcomes, batch);
    }

  private:
    void play_open_turns(const Batch& batch, std::span<Outcomes> rotations) {
        const LaneStream dice(batch.key, Purpose::dice);
        bool any_live = true;
        for (std::uint32_t turn = 0; any_live && turn < open_turns_; ++turn) {
            throw_if_interrupted();
            if (turn == kMostTurns) throw_endless_game();
            if (turn % 4 == 0) roll(dice, batch, std::span(games_).first(rotations.size()), turn / 4);
            any_live = false;
            for (std::size_t i = 0; i < rotations.size(); ++i) any_live |= play_turn(games_[i], rotations[i], turn);
        }
    }

    void set_up(Games& games, Outcomes& outcomes, std::size_t size) const {
        games.seat = outcomes.starter;
        games.vectors.size = 0;
        for (std::size_t first = 0; first < size; first += kLanes) {
            games.vectors.firsts[games.vectors.size++] = static_cast<std::uint16_t>(first);
            store(hn::VecFromMask(kI32, hn::FirstN(kI32, std::min(size - first, kLanes))), games.live, first);
            store(all(0), outcomes.turns, first);
            for (int seat = 0; seat < players_; ++seat)
                store(all(start_.scores[seat] / grain_), outcomes.points[seat], first);
        }
    }

    /// Draws the words of four turns, wherever any rotation needs them.
    void roll(const LaneStream& dice, const Batch& batch, std::span<const Games> rotations, std::uint32_t call) {
        std::array<bool, kBatchSize / kLanes> is_needed{};
        for (const Games& games : rotations) {
            for (std::size_t i = 0; i < games.vectors.size; ++i) is_needed[games.vectors.firsts[i] / kLanes] = true;
        }
        Vectors needed;
        for (std::size_t vector = 0; vector < is_needed.size(); ++vector) {
            needed.firsts[needed.size] = static_cast<std::uint16_t>(vector * kLanes);
            needed.size += is_needed[vector] ? 1 : 0;
        }
        for (std::size_t i = 0; i < needed.size; ++i) {
            const std::size_t first = needed.firsts[i];
            const LaneWords words = dice.call(hn::Load(kU32, &batch.sets[first]), call);
            for (int k = 0; k < 4; ++k) hn::Store(words.word[k], kU32, &words_[k][first]);
        }
    }

    /// Returns whether any game goes on.
    bool play_turn(Games& games, Outcomes& outcomes, std::uint32_t turn) {
        const RaceTable& table = matchup_.player(games.seat).race_table();
        const Column& words = words_[turn % 4];
        const Others others = table.layout().others;
        if (others == Others::unseen) find_cells<Others::unseen>(games, outcomes, table.layout(), words);
        if (others == Others::leader) find_cells<Others::leader>(games, outcomes, table.layout(), words);
        if (others == Others::everyone) find_cells<Others::everyone>(games, outcomes, table.layout(), words);
        read_cells(games.vectors, table.guide(start_.clock + static_cast<int>(turn)));
        bank_odd_cells(bank_even_cells(games, outcomes), games, outcomes, table, words);
        games.seat = games.seat + 1 == players_ ? 0 : games.seat + 1;
        return games.vectors.size > 0;
    }

    /// Fills `cells_` with their places in the guide.
    template <Others kOthers>
    void find_cells(const Games& games, const Outcomes& outcomes, const RaceTable::Layout layout, const Column& words) {
        std::array<const Column*, kMostPlayers> scores{};  // These are in playing order.
        for (int place = 0; place < players_; ++place)
            scores[place] = &outcomes.points[(games.seat + place) % players_];
        const int players = players_;
        const std::size_t vectors = games.vectors.size;
        for (std::size_t i = 0; i < vectors; ++i) {
            const std::size_t first = games.vectors.firsts[i];
            const I32 own = load(*scores[0], first);
            I32 row = hn::Min(hn::Min(own, all(1)) + hn::Max(own - all(layout.calm), all(0)), all(layout.own_rows - 1));
            if constexpr (kOthers != Others::unseen) {
                I32 rest = load(*scores[players - 1], first);
                for (int place = players - 2; place > 0; --place) {
                    const I32 level = load(*scores[place], first);
                    rest = kOthers == Others::leader ? hn::Max(rest, level) : rest * all(layout.levels) + level;
                }
                row = row + rest * all(layout.own_rows);
            }
            const I32 cell = hn::BitCast(kI32, hn::ShiftRightSame(hn::Load(kU32, &words[first]), 32 - layout.bits));
            store((hn::ShiftLeftSame(row, layout.bits) + cell) & load(games.live, first), cells_, first);
        }
    }

    /// This uses plain loads, which take much less time than a gather on some CPUs.
    void read_cells(const Vectors& vectors, const std::int32_t* guide) {
        for (std::size_t i = 0, size = vectors.size; i < size; ++i) {
            // Without volatile, the compiler makes a gather.
            volatile std::uint32_t* cells = &cells_[vectors.firsts[i]];
#pragma GCC unroll 16
            for (std::size_t lane = 0; lane < kLanes; ++lane) cells[lane] = guide[cells[lane]];
        }
    }

    /// Counts the turn in every game, and returns those whose result is still to be found.
    GameBits bank_even_cells(Games& games, Outcomes& outcomes) const {
        Column& scores = outcomes.points[games.seat];
        const I32 goal = all(goal_);
        const std::size_t vectors = games.vectors.size;
        GameBits odd{};
        std::size_t kept = 0;
        for (std::size_t i = 0; i < vectors; ++i) {
            const std::uint16_t first = games.vectors.firsts[i];
            const I32 was_live = load(games.live, first);
            const I32 cell = load(cells_, first) & was_live;
            const I32 is_odd = hn::BroadcastSignBit(hn::ShiftLeft<31>(cell));
            const I32 score = hn::Max(load(scores, first) + hn::AndNot(is_odd, hn::ShiftRight<1>(cell)), all(0));
            const I32 live = hn::IfThenElseZero(score < goal, was_live);
            store(score, scores, first);
            store(load(outcomes.turns, first) - was_live, outcomes.turns, first);
            store(live, games.live, first);
            odd[first / 64] |= bits_of(is_odd) << first % 64;
            games.vectors.firsts[kept] = first;
            kept += bits_of(live) != 0 ? 1 : 0;
        }
        games.vectors.size = kept;
        return odd;
    }

    void bank_odd_cells(const GameBits& odd, Games& games, Outcomes& outcomes, const RaceTable& table,
                        const Column& words) {
        std::size_t count = 0;
        for (std::size_t part = 0; part < odd.size(); ++part) {
            for (std::uint64_t bits = odd[part]; bits != 0; bits &= bits - 1) {
                const std::size_t game = odd_games_[count++] = 64 * part + std::countr_zero(bits);
                hwy::Prefetch(table.spans_of(static_cast<std::int32_t>(cells_[game])));
            }
        }
        Column& scores = outcomes.points[games.seat];
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t game = odd_games_[i];
            const int score = std::max(0, static_cast<int>(scores[game]) +
                                              table.resolve(static_cast<std::int32_t>(cells_[game]), words[game]));
            scores[game] = score;
            games.live[game] = score < goal_ ? ~0U : 0;
        }
    }

    void name_winners(Outcomes& outcomes, std::size_t size) const {
        I32 highest = all(0);
        for (std::size_t first = 0; first < size; first += kLanes) {
            I32 winner = all(0);
            for (int seat = 0; seat < players_; ++seat) {
                const I32 level = load(outcomes.points[seat], first);
                winner = hn::IfThenElse(level < all(goal_), winner, all(seat));
                highest = hn::Max(highest, level);
                store(level * all(grain_), outcomes.points[seat], first);
            }
            store(winner, outcomes.winner, first);
        }
        if (!hn::AllFalse(kI32, all(kHighestScore / grain_) < highest)) throw_score_past_limit();
    }

    void finish_each(Outcomes& outcomes, const Batch& batch) const {
        for (std::size_t game = 0; game < batch.size; ++game) {
            Outcome outcome{.turns = outcomes.turns[game]};
            const int turns = static_cast<int>(outcome.turns);
            Standing standing = matchup_.start((outcomes.starter + turns - 1) % players_);
            standing.clock += turns - 1;
            for (int seat = 0; seat < players_; ++seat)
                standing.scores[seat] = grain_ * static_cast<int>(outcomes.points[seat][game]);
            for (int place = 0; std::cmp_less(place, outcomes.own_turns.size()); ++place)
                outcome.own_turns[(outcomes.starter + place) % players_] = (turns + players_ - 1 - place) / players_;
            end_turn(rules_, standing, 0);
            matchup_.finish(standing, batch.key_of(batch.sets[game]), outcome);
            outcomes.set(game, outcome);
        }
    }

    std::array<Column, 4> words_;
    Column cells_;
    Column odd_games_;
    const Matchup& matchup_;
    const Rules& rules_;
    Standing start_;
    int players_;
    int grain_;
    int goal_;  // A game leaves the kernel at this level.
    std::uint32_t open_turns_;
    std::vector<Games> games_;
};

}  // namespace

std::unique_ptr<Engine> make_kernel(const Matchup& matchup) { return std::make_unique<Kernel>(matchup); }
#else
std::unique_ptr<Engine> make_kernel(const Matchup& /*matchup*/) { return nullptr; }
#endif
}  // namespace dicelab::turn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicelab::turn {

HWY_EXPORT(make_kernel);

std::unique_ptr<Engine> Matchup::kernel(Isa isa) const {
    const auto has_table = [](const auto& player) { return player->has_race_table(); };
    if (isa.is_scalar() || start_.is_last_turn || !std::all_of(players_.begin(), players_.end(), has_table))
        return nullptr;
    return DICELAB_FOR_TARGET(make_kernel, isa)(*this);
}

}  // namespace dicelab::turn
#endif
