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

HWY_INLINE I32 load(const Column& column, std::size_t first) {
    return hn::BitCast(kI32, hn::Load(kU32, &column[first]));
}
HWY_INLINE void store(I32 values, Column& column, std::size_t first) {
    hn::Store(hn::BitCast(kU32, values), kU32, &column[first]);
}
HWY_INLINE I32 all(int value) { return hn::Set(kI32, value); }

HWY_INLINE Mask32 is_negative(I32 values) { return hn::RebindMask(kU32, values < all(0)); }

/// Scores are counted in levels of the grain. A game is live until one of them reaches the goal.
class LaneGames {
  public:
    /// This is room to work in, which the games of all rotations share.
    struct Scratch {
        Column cells;
        Column lanes;
    };

    void set_up(const Batch& batch, const Standing& start, int starter, int grain, int goal) {
        size_ = batch.size;
        players_ = start.players;
        seat_ = starter_ = starter;
        goal_ = goal;
        turn_ = 0;
        is_packed_ = false;
        sets_ = batch.sets;
        for (std::size_t first = 0; first < batch.size; first += kLanes)
            hn::Store(indices_from(first), kU32, &slots_[first]);
        for (int seat = 0; seat < players_; ++seat)
            std::fill_n(levels_[seat].data(), kBatchSize, start.scores[seat] / grain);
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
                                Scratch& scratch) {
        using Others = RaceTable::Others;
        const Others others = table.layout().others;
        if (others == Others::unseen) find_cells<Others::unseen>(table.layout(), words, word, scratch.cells);
        if (others == Others::leader) find_cells<Others::leader>(table.layout(), words, word, scratch.cells);
        if (others == Others::everyone) find_cells<Others::everyone>(table.layout(), words, word, scratch.cells);
        read_cells(table.guide(clock), scratch.cells);
        const std::span odd_lanes(scratch.lanes.data(), bank_even_cells(scratch));
        for (const std::uint32_t lane : odd_lanes) hwy::Prefetch(table.spans_of(static_cast<int>(scratch.cells[lane])));
        const Column& levels = levels_[seat_];
        for (const std::uint32_t lane : odd_lanes) {
            const int result =
                table.resolve(static_cast<int>(scratch.cells[lane]), words[lane / kLanes].at(word, lane % kLanes));
            set_level(lane, std::max(0, static_cast<int>(levels[lane]) + result));
        }
        pass_turn();
    }

    /// Gives the mover of a live game its level after this turn.
    void set_level(std::size_t lane, int level) {
        levels_[seat_][lane] = level;
        // This gives `kLive` below the goal, and else the length of the game.
        turns_[lane] = (turn_ + 1) | -static_cast<std::uint32_t>(level < goal_);
    }

    void pass_turn() {
        ++turn_;
        seat_ = seat_ + 1 == players_ ? 0 : seat_ + 1;
    }

    std::size_t count_live() const {
        I32 count = all(0);
        for (std::size_t first = 0; first < size_; first += kLanes)
            count = count - hn::BroadcastSignBit(load(turns_, first));
        return hn::GetLane(hn::SumOfLanes(kI32, count));
    }

    /// Returns the lanes of the live games, as a part of `list`.
    std::span<const std::uint32_t> list_live(Column& list) const {
        std::size_t count = 0;
        for (std::size_t first = 0, size = size_; first < size; first += kLanes)
            count += compress(indices_from(first), is_live(first), &list[count]);
        return {list.data(), count};
    }

    /// Records the games that are over, and moves the others side by side. Returns how many those are.
    HWY_NOINLINE std::size_t pack(Outcomes& outcomes) {
        record_games_over(outcomes);
        for (int seat = 0; seat < players_; ++seat) keep_live(levels_[seat]);
        keep_live(sets_);
        size_ = keep_live(slots_);
        is_packed_ = true;
        make_all_live();
        return size_;
    }

    /// Ends the games that are still live, and records the turns and the levels of all that have a lane.
    void record_all(Outcomes& outcomes) {
        for (std::size_t first = 0, size = size_; first < size; first += kLanes) {
            const U32 turns = hn::IfThenElse(is_live(first), splat(turn_), hn::Load(kU32, &turns_[first]));
            hn::Store(turns, kU32, &turns_[first]);
        }
        record_games_over(outcomes);
    }

  private:
    static constexpr std::uint32_t kLive = ~0U;

    HWY_INLINE Mask32 is_live(std::size_t first) const { return is_negative(load(turns_, first)); }

    void record_games_over(Outcomes& outcomes) const {
        Column over;
        std::size_t count = 0;
        for (std::size_t first = 0, size = size_; is_packed_ && first < size; first += kLanes)
            count += compress(indices_from(first), hn::AndNot(is_live(first), in_use(first, size)), &over[count]);
        const auto record = [&](const Column& from, Column& to) HWY_ATTR {
            // Until the games are packed each lies in its own slot, and what is recorded of a live one is replaced
            // later.
            if (!is_packed_) std::copy_n(from.data(), size_, to.data());
            for (const std::uint32_t lane : std::span(over.data(), count)) to[slots_[lane]] = from[lane];
        };
        record(turns_, outcomes.turns);
        for (int seat = 0; seat < players_; ++seat) record(levels_[seat], outcomes.points[seat]);
    }

    void make_all_live() {
        for (std::size_t first = 0, size = size_; first < hwy::RoundUpTo(size, 64); first += kLanes)
            hn::Store(hn::IfThenElseZero(in_use(first, size), splat(kLive)), kU32, &turns_[first]);
    }

    HWY_NOINLINE std::size_t keep_live(Column& column) const {
        std::size_t count = 0;
        for (std::size_t first = 0, size = size_; first < size; first += kLanes)
            count += compress(hn::Load(kU32, &column[first]), is_live(first), &column[count]);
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
                // The scores of a game that is over lie outside the table.
                row = row + (rest & hn::BroadcastSignBit(load(turns_, first))) * all(layout.own_rows);
            }
            const I32 cell = hn::BitCast(kI32, hn::ShiftRightSame(words->word[word], 32 - layout.bits));
            store(hn::ShiftLeftSame(row, layout.bits) + cell, cells, first);
        }
    }

    /// Plain loads take less time than a gather. They are bound by the number of memory accesses, so the places are
    /// read in pairs and the cells written in fours.
    HWY_NOINLINE void read_cells(const std::int32_t* guide, Column& column) const {
        static_assert(std::endian::native == std::endian::little);
        constexpr hn::Full128<std::uint32_t> kFour;
        const auto cell_at = [guide](std::uint64_t place) HWY_ATTR { return static_cast<std::uint32_t>(guide[place]); };
#pragma GCC unroll 4
        for (std::size_t first = 0, size = size_; first < size; first += 4) {
            std::array<std::uint64_t, 2> pairs;
            std::memcpy(pairs.data(), &column[first], sizeof pairs);
            auto cells = hn::InsertLane(hn::Set(kFour, cell_at(pairs[0] & UINT32_MAX)), 1, cell_at(pairs[0] >> 32));
            cells = hn::InsertLane(cells, 2, cell_at(pairs[1] & UINT32_MAX));
            hn::Store(hn::InsertLane(cells, 3, cell_at(pairs[1] >> 32)), kFour, &column[first]);
        }
    }

    /// Adds the result of each even cell to the mover's level, and ends the games that reach the goal. It lists the
    /// live games with an odd cell, and returns their count.
    HWY_INLINE std::size_t bank_even_cells(Scratch& scratch) {
        Column& levels = levels_[seat_];
        const I32 goal = all(goal_);
        const I32 turns_played = all(static_cast<int>(turn_) + 1);
        std::size_t count = 0;
        for (std::size_t first = 0, size = size_; first < size; first += 64) {
            std::uint64_t odd = 0;
#pragma GCC unroll 16
            for (std::size_t i = 0; i < 64; i += kLanes) {
                const I32 turns = load(turns_, first + i);
                const auto was_live = turns < all(0);
                const I32 cell = hn::IfThenElseZero(was_live, load(scratch.cells, first + i));
                const I32 is_odd = hn::ShiftLeft<31>(cell);
                const I32 gain = hn::IfThenZeroElse(is_odd < all(0), hn::ShiftRight<1>(cell));
                const I32 level = hn::Max(load(levels, first + i) + gain, all(0));
                store(level, levels, first + i);
                store(hn::IfThenElse(hn::AndNot(level < goal, was_live), turns_played, turns), turns_, first + i);
                odd |= bits_of(kU32, is_negative(is_odd)) << i;
            }
            for (; odd != 0; odd &= odd - 1) scratch.lanes[count++] = first + std::countr_zero(odd);
        }
        return count;
    }

    Column slots_;  // This is each game's place in the batch.
    Column sets_;
    Column turns_;                             // This is `kLive`, or else the length of a game that is over.
    std::array<Column, kMostPlayers> levels_;  // These are by seat.
    std::size_t size_;
    std::uint32_t turn_;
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
