// This file holds games that are at the same turn, one in each lane, and draws their turns from a race table.
#include <bit>
#include <cstring>
#include <span>

#include "sim/engine.h"
#include "sim/turn/race_table.h"

#if defined(DICELAB_SIM_TURN_LANE_GAMES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DICELAB_SIM_TURN_LANE_GAMES_INL_H
#undef DICELAB_SIM_TURN_LANE_GAMES_INL_H
#else
#define DICELAB_SIM_TURN_LANE_GAMES_INL_H
#endif

#include <hwy/cache_control.h>

#include "sim/compress-inl.h"

#if DICELAB_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace dicelab::turn::HWY_NAMESPACE {

using namespace dicelab::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace): this target's own vector types
using I32 = hn::Vec<decltype(kI32)>;

HWY_INLINE I32 load(const Column& column, std::size_t first) {
    return hn::BitCast(kI32, hn::Load(kU32, &column[first]));
}
HWY_INLINE void store(I32 values, Column& column, std::size_t first) {
    hn::Store(hn::BitCast(kU32, values), kU32, &column[first]);
}
HWY_INLINE I32 all(int value) { return hn::Set(kI32, value); }

/// Each lane must be all ones or all zeros.
HWY_INLINE Mask32 as_mask(I32 flags) { return hn::MaskFromVec(hn::BitCast(kU32, flags)); }

/// Returns a bit for each lane that is negative.
HWY_INLINE std::uint64_t bits_of(I32 values) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(kI32, values < all(0), bits.data());
    return bits[0] | (kLanes > 8 ? bits[1] << 8U : 0U);
}

/// Scores are counted in levels of the grain. A game is live until one of them reaches the goal.
class LaneGames {
  public:
    /// This is room to work in, which the games of all rotations share.
    struct Cells {
        Column cells;
        Column lanes;
    };

    void set_up(const Batch& batch, const Standing& start, int starter, int grain, int goal) {
        size_ = batch.size;
        players_ = start.players;
        seat_ = starter_ = starter;
        goal_ = goal;
        is_packed_ = false;
        sets_ = batch.sets;
        for (std::size_t first = 0; first < batch.size; first += kLanes) {
            hn::Store(indices_from(first), kU32, &slots_[first]);
            store(all(0), turns_, first);
        }
        for (int seat = 0; seat < players_; ++seat)
            std::fill_n(levels_[seat].data(), hwy::RoundUpTo(size_, kLanes), start.scores[seat] / grain);
        make_all_live();
    }

    std::size_t size() const { return size_; }
    int starter() const { return starter_; }
    int seat() const { return seat_; }
    const Column& sets() const { return sets_; }
    const Column& levels(int seat) const { return levels_[seat]; }

    /// Fills `leaders` with the best level among the mover's opponents, or with 0 if there is none.
    const Column& find_leaders(bool lowest_wins, Column& leaders) const {
        if (players_ == 1) leaders.fill(0);
        for (int place = 1; place < players_; ++place) {
            const Column& levels = levels_[(seat_ + place) % players_];
            for (std::size_t first = 0; first < size_; first += kLanes) {
                const I32 level = load(levels, first);
                const I32 best = place == 1 ? level : load(leaders, first);
                store(lowest_wins ? hn::Min(best, level) : hn::Max(best, level), leaders, first);
            }
        }
        return leaders;
    }

    /// Plays a turn in every game, with word number `word` of the call that each vector has in `words`.
    HWY_NOINLINE void draw_turn(const RaceTable& table, int clock, const LaneWords* words, std::size_t word,
                                Cells& room) {
        using Others = RaceTable::Others;
        const Others others = table.layout().others;
        if (others == Others::unseen) find_cells<Others::unseen>(table.layout(), words, word, room.cells);
        if (others == Others::leader) find_cells<Others::leader>(table.layout(), words, word, room.cells);
        if (others == Others::everyone) find_cells<Others::everyone>(table.layout(), words, word, room.cells);
        read_cells(table.guide(clock), room.cells);
        const std::span odd_lanes(room.lanes.data(), list_odd_cells(room));
        for (const std::uint32_t lane : odd_lanes) hwy::Prefetch(table.spans_of(static_cast<int>(room.cells[lane])));
        for (const std::uint32_t lane : odd_lanes) {
            const std::uint32_t drawn = words[lane / kLanes].at(word, lane % kLanes);
            room.cells[lane] = 2 * table.resolve(static_cast<int>(room.cells[lane]), drawn);
        }
        bank([&](I32 level, std::size_t first)
                 HWY_ATTR { return hn::Max(level + hn::ShiftRight<1>(load(room.cells, first)), all(0)); });
    }

    /// Ends a turn that was played elsewhere. `levels` has the mover's new level in each live game.
    void end_turn(const Column& levels) {
        bank([&](I32 /*level*/, std::size_t first) HWY_ATTR { return load(levels, first); });
    }

    std::size_t count_live() const {
        I32 count = all(0);
        for (std::size_t first = 0; first < size_; first += kLanes) count = count - load(live_, first);
        return hn::GetLane(hn::SumOfLanes(kI32, count));
    }

    /// Returns the lanes of the live games, as a part of `list`.
    std::span<const std::uint32_t> list_live(Column& list) const {
        std::size_t count = 0;
        for (std::size_t first = 0, size = size_; first < size; first += kLanes)
            count += compress(indices_from(first), as_mask(load(live_, first)), &list[count]);
        return {list.data(), count};
    }

    /// Records the games that are over, and moves the others side by side. Returns how many those are.
    HWY_NOINLINE std::size_t pack(Outcomes& outcomes) {
        if (is_packed_) {
            Column over;
            std::size_t count = 0;
            for (std::size_t first = 0, size = size_; first < size; first += kLanes) {
                const Mask32 is_over = hn::AndNot(as_mask(load(live_, first)), in_use(first, size));
                count += compress(indices_from(first), is_over, &over[count]);
            }
            for_each_result(outcomes, [&](const Column& from, Column& to) HWY_ATTR {
                for (const std::uint32_t lane : std::span(over.data(), count)) to[slots_[lane]] = from[lane];
            });
        } else {
            record_all(outcomes);
        }
        for (int seat = 0; seat < players_; ++seat) keep_live(levels_[seat]);
        keep_live(turns_);
        keep_live(sets_);
        size_ = keep_live(slots_);
        is_packed_ = true;
        make_all_live();
        return size_;
    }

    /// Records the turns and the levels of the games that have a lane.
    void record_all(Outcomes& outcomes) {
        for_each_result(outcomes, [&](const Column& from, Column& to) HWY_ATTR {
            if (!is_packed_) std::copy_n(from.data(), size_, to.data());
            for (std::size_t lane = 0; is_packed_ && lane < size_; ++lane) to[slots_[lane]] = from[lane];
        });
    }

  private:
    template <class Copy>
    HWY_INLINE void for_each_result(Outcomes& outcomes, Copy copy) const {
        copy(turns_, outcomes.turns);
        for (int seat = 0; seat < players_; ++seat) copy(levels_[seat], outcomes.points[seat]);
    }

    void make_all_live() {
        for (std::size_t first = 0, size = size_; first < hwy::RoundUpTo(size, 64); first += kLanes)
            hn::Store(hn::VecFromMask(kU32, in_use(first, size)), kU32, &live_[first]);
    }

    HWY_NOINLINE std::size_t keep_live(Column& column) const {
        std::size_t count = 0;
        for (std::size_t first = 0, size = size_; first < size; first += kLanes)
            count += compress(hn::Load(kU32, &column[first]), as_mask(load(live_, first)), &column[count]);
        return count;
    }

    /// Fills `cells` with their places in the guide.
    template <RaceTable::Others kOthers>
    HWY_INLINE void find_cells(const RaceTable::Layout layout, const LaneWords* words, std::size_t word,
                               Column& cells) const {
        const int players = players_;
        std::array<const Column*, kMostPlayers> levels;  // These are in playing order.
        for (int place = 0, seat = seat_; place < players; ++place, seat = seat + 1 == players ? 0 : seat + 1)
            levels[place] = &levels_[seat];
        for (std::size_t first = 0, size = size_; first < size; first += kLanes, ++words) {
            const I32 own = load(*levels[0], first);
            I32 row = hn::Min(hn::Min(own, all(1)) + hn::Max(own - all(layout.calm), all(0)), all(layout.own_rows - 1));
            if constexpr (kOthers != RaceTable::Others::unseen) {
                I32 rest = load(*levels[players - 1], first);
                for (int place = players - 2; place > 0; --place) {
                    const I32 level = load(*levels[place], first);
                    rest =
                        kOthers == RaceTable::Others::leader ? hn::Max(rest, level) : rest * all(layout.levels) + level;
                }
                row = row + rest * all(layout.own_rows);
            }
            const I32 cell = hn::BitCast(kI32, hn::ShiftRightSame(words->word[word], 32 - layout.bits));
            store((hn::ShiftLeftSame(row, layout.bits) + cell) & load(live_, first), cells, first);
        }
    }

    /// Plain loads take much less time than a gather on some CPUs. They are bound by the number of memory accesses, so
    /// places are read and cells written in pairs.
    HWY_NOINLINE void read_cells(const std::int32_t* guide, Column& column) const {
        static_assert(std::endian::native == std::endian::little);
        const auto cell_at = [guide](std::uint64_t place)
                                 HWY_ATTR { return std::uint64_t{static_cast<std::uint32_t>(guide[place])}; };
        for (std::size_t first = 0, size = size_; first < size; first += kLanes) {
#pragma GCC unroll 8
            for (std::size_t lane = 0; lane < kLanes; lane += 2) {
                std::uint64_t pair = 0;
                std::memcpy(&pair, &column[first + lane], sizeof pair);
                pair = cell_at(pair & UINT32_MAX) | cell_at(pair >> 32) << 32;
                std::memcpy(&column[first + lane], &pair, sizeof pair);
            }
        }
    }

    /// Lists the live games whose cell lies across several results, and returns their count.
    HWY_INLINE std::size_t list_odd_cells(Cells& room) const {
        std::size_t count = 0;
        for (std::size_t word = 0, size = size_; word < size; word += 64) {
            std::uint64_t odd = 0;
#pragma GCC unroll 16
            for (std::size_t i = 0; i < 64; i += kLanes)
                odd |= bits_of(hn::ShiftLeft<31>(load(room.cells, word + i)) & load(live_, word + i)) << i;
            for (; odd != 0; odd &= odd - 1) room.lanes[count++] = word + std::countr_zero(odd);
        }
        return count;
    }

    /// Counts the turn in every live game, gives the mover `level_after(level, first)`, and passes the turn.
    template <class LevelAfter>
    HWY_INLINE void bank(LevelAfter level_after) {
        Column& levels = levels_[seat_];
        const I32 goal = all(goal_);
        for (std::size_t first = 0, size = size_; first < size; first += kLanes) {
            const I32 live = load(live_, first);
            const I32 before = load(levels, first);
            const I32 level = hn::IfVecThenElse(live, level_after(before, first), before);
            store(level, levels, first);
            store(load(turns_, first) - live, turns_, first);
            store(hn::IfThenElseZero(level < goal, live), live_, first);
        }
        seat_ = seat_ + 1 == players_ ? 0 : seat_ + 1;
    }

    Column live_;   // A lane is all ones while its game is live.
    Column slots_;  // This is each game's place in the batch.
    Column sets_;
    Column turns_;
    std::array<Column, kMostPlayers> levels_;  // These are by seat.
    std::size_t size_;
    int players_;
    int starter_;
    int seat_;
    int goal_;
    bool is_packed_;
};

}  // namespace dicelab::turn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
