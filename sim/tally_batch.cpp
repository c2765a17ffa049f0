// These are plain loops over columns, compiled once for each target so that the compiler vectorises them. A kernel
// finishes a game in a few dozen cycles, so tallying game by game would cost more than playing.
#include "sim/tally_batch.h"

#include <algorithm>

#include "sim/dispatch.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/tally_batch.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace dicelab::HWY_NAMESPACE {
namespace {

using Totals = std::array<std::int32_t, kBatchSize>;

class BatchTally {
  public:
    BatchTally(std::span<const Outcomes> rotations, std::size_t size) : rotations_(rotations), size_(size) {}

    /// Returns the moments of `total(i)`, which is asked once for each set. `largest` bounds its size; small ones are
    /// summed in narrow lanes.
    template <class Total>
    HWY_INLINE Moments moments(Total total, std::int64_t largest) const {
        constexpr std::int64_t kFitsNarrowSquares = 1400;  // It fits because 1024 * 1400^2 < 2^31.
        Moments result;
        if (largest <= kFitsNarrowSquares) {
            result = sum_in<std::int32_t>(total, 0, size_);
        } else {
            const auto fit_wide = static_cast<std::size_t>(INT64_MAX / largest / largest);
            for (std::size_t i = 0; i < size_; i += fit_wide)
                result += sum_in<std::int64_t>(total, i, std::min(size_, i + fit_wide));
        }
        result.by_games = result.sum * static_cast<Wide>(rotations_.size());
        return result;
    }

    /// Returns the moments of `value(outcomes, i)`, totalled within each set. The totals are left in `totals`.
    template <class Value>
    HWY_INLINE Moments moments_of(Value value, std::int64_t largest, Totals& totals) const {
        const auto of = [value](const Outcomes& games, std::size_t i) {
            return static_cast<std::int32_t>(value(games, i));
        };
        const Outcomes& first = rotations_.front();
        const Outcomes& last = rotations_.back();
        if (rotations_.size() == 1) return moments([&](std::size_t i) { return totals[i] = of(first, i); }, largest);
        if (rotations_.size() == 2)
            return moments([&](std::size_t i) { return totals[i] = of(first, i) + of(last, i); }, largest);
        const std::size_t size = size_;
        for (std::size_t i = 0; i < size; ++i) totals[i] = of(first, i) + of(rotations_[1], i);
        for (const Outcomes& games : rotations_.subspan(2, rotations_.size() - 3)) {
            for (std::size_t i = 0; i < size; ++i) totals[i] += of(games, i);
        }
        return moments([&](std::size_t i) { return totals[i] += of(last, i); }, largest);
    }

    template <class Value>
    HWY_INLINE Moments moments_of(Value value, std::int64_t largest) const {
        Totals totals;
        return moments_of(value, largest, totals);
    }

    /// Returns the moments of `whole` minus a total, from those of the total.
    Moments moments_of_rest(std::int64_t whole, const Moments& part) const {
        const Wide all = static_cast<Wide>(size_) * whole;
        return {all - part.sum, (all - 2 * part.sum) * whole + part.squares,
                (all - part.sum) * static_cast<Wide>(rotations_.size())};
    }

    /// Returns the sum of `value(i)` over the sets.
    template <class Sum, class Value>
    HWY_INLINE Sum sum(Value value) const {
        Sum result = 0;
#pragma GCC unroll 4
        for (std::size_t i = 0; i < size_; ++i) result += value(i);
        return result;
    }

    /// Returns the turns of the longest game.
    std::uint32_t most_turns() const {
        std::uint32_t most = 0;
        for (const Outcomes& games : rotations_) {
#pragma GCC unroll 4
            for (std::size_t i = 0; i < size_; ++i) most = std::max(most, games.turns[i]);
        }
        return most;
    }

    std::size_t size() const { return size_; }

  private:
    template <class Sum, class Total>
    static HWY_INLINE Moments sum_in(Total total_of, std::size_t begin, std::size_t end) {
        Sum sum = 0;
        Sum squares = 0;
        for (std::size_t i = begin; i < end; ++i) {
            const std::int32_t total = total_of(i);
            sum += total;
            squares += static_cast<Sum>(total) * total;
        }
        return {sum, squares, 0};
    }

    std::span<const Outcomes> rotations_;
    std::size_t size_;
};

/// Turns go round the table, so a player has one for each round that came as far as their place.
void count_own_turns(const BatchTally& batch, const Outcomes& games, std::uint32_t most_turns, Tally& tally) {
    const auto players = static_cast<std::uint32_t>(tally.players.size());
    // This is a division that vectorises. It is exact while the dividend times the divisor stays below 2^16.
    const std::uint32_t reciprocal = (1U << 16) / players + 1;
    const bool is_exact = (most_turns + players) * players <= 1U << 16;
    std::uint64_t counted = 0;
    for (std::uint32_t place = 1; place < players; ++place) {
        const auto dividend = [&](std::size_t i) { return games.turns[i] + (players - 1 - place); };
        const std::uint64_t turns =
            is_exact ? batch.sum<std::uint32_t>([&](std::size_t i) { return dividend(i) * reciprocal >> 16; })
                     : batch.sum<std::uint64_t>([&](std::size_t i) { return dividend(i) / players; });
        tally.players[(games.starter + place) % players].turns += turns;
        counted += turns;
    }
    const auto turns_of = [&](std::size_t i) { return games.turns[i]; };
    tally.players[games.starter].turns +=
        (is_exact ? batch.sum<std::uint32_t>(turns_of) : batch.sum<std::uint64_t>(turns_of)) - counted;
}

/// `seat_of(games)` is the seat whose wins are counted.
template <class SeatOf>
Moments outright_wins(const BatchTally& batch, const Scoring& scoring, std::int64_t per_set, SeatOf seat_of) {
    const auto has_won = [&](const Outcomes& games, std::size_t i) { return games.winner[i] == seat_of(games); };
    if (!scoring.ties) return batch.moments_of(has_won, per_set);
    return batch.moments_of(
        [&](const Outcomes& games, std::size_t i) { return has_won(games, i) && games.tied[0][i] == 0; }, per_set);
}

void count_ties(const BatchTally& batch, std::int64_t per_set, Tally& tally) {
    const std::size_t players = tally.players.size();
    tally.ties.resize(players + 1);
    for (std::size_t entry = 0; entry <= players; ++entry) {
        const auto seat_in = [&](const Outcomes& games) {
            return entry < players ? entry : static_cast<std::size_t>(games.starter);
        };
        const auto is_tied = [&](const Outcomes& games, std::size_t i) {
            return games.tied[0][i] >> seat_in(games) & 1;
        };
        const auto share = [&](const Outcomes& games, std::size_t i) {
            if (is_tied(games, i) != 0) return kWholeWin / std::popcount(games.tied[0][i]);
            return games.winner[i] == seat_in(games) ? kWholeWin : 0;
        };
        tally.ties[entry].ties += batch.moments_of(is_tied, per_set);
        tally.ties[entry].shares += batch.moments_of(share, per_set * kWholeWin);
    }
}

void count_starts(const BatchTally& batch, const Outcomes& games, Tally& tally) {
    PlayerTally& starter = tally.players[games.starter];
    starter.starts += batch.size();
    starter.wins_starting +=
        batch.sum<std::uint32_t>([&](std::size_t i) { return static_cast<int>(games.winner[i]) == games.starter; });
    for (std::size_t i = 0; !games.tied.empty() && i < batch.size(); ++i) {
        if (games.tied[0][i] != 0 && static_cast<int>(games.winner[i]) == games.starter) --starter.wins_starting;
    }
}

void count_points(const BatchTally& batch, std::int64_t largest, std::size_t size, Tally& tally) {
    const auto players = static_cast<std::int32_t>(tally.players.size());
    std::array<Totals, kMostPlayers> points;
    for (int seat = 0; seat < players; ++seat) {
        tally.players[seat].points += batch.moments_of(
            [seat](const Outcomes& games, std::size_t i) { return games.points[seat][i]; }, largest, points[seat]);
    }
    if (players == 2) {
        const Moments net = batch.moments([&](std::size_t i) { return points[0][i] - points[1][i]; }, largest);
        tally.players[0].net_points += net;
        tally.players[1].net_points += batch.moments_of_rest(0, net);
        return;
    }
    Totals everyone{};
    for (int seat = 0; seat < players; ++seat) {
        for (std::size_t i = 0; i < size; ++i) everyone[i] += points[seat][i];
    }
    for (int seat = 0; seat < players; ++seat) {
        tally.players[seat].net_points += batch.moments(
            [&](std::size_t i) { return players * points[seat][i] - everyone[i]; }, largest * (players - 1));
    }
}

}  // namespace

void add_batch(const Scoring& scoring, std::span<const Outcomes> rotations, std::size_t size, Tally& tally) {
    const BatchTally batch(rotations, size);
    const auto per_set = static_cast<std::int64_t>(rotations.size());
    const Wide games_played = static_cast<Wide>(size) * per_set;
    tally.sets += size;
    tally.games += {games_played, games_played * per_set, games_played * per_set};
    const std::uint32_t most_turns = batch.most_turns();
    tally.turns +=
        batch.moments_of([](const Outcomes& games, std::size_t i) { return games.turns[i]; }, per_set * most_turns);
    tally.first_mover_wins += outright_wins(
        batch, scoring, per_set, [](const Outcomes& games) { return static_cast<std::uint32_t>(games.starter); });
    if (scoring.ties) count_ties(batch, per_set, tally);
    count_points(batch, per_set * scoring.most_points, size, tally);
    Moments wins;
    for (std::uint32_t seat = 0; seat < tally.players.size(); ++seat) {
        const bool wins_rest = seat == 1 && tally.players.size() == 2 && !scoring.ties;
        wins = wins_rest ? batch.moments_of_rest(per_set, wins)
                         : outright_wins(batch, scoring, per_set, [seat](const Outcomes& /*games*/) { return seat; });
        tally.players[seat].wins += wins;
        if (!scoring.double_wins) continue;
        tally.players[seat].double_wins += batch.moments_of(
            [seat](const Outcomes& games, std::size_t i) { return games.points[seat][i] == 2; }, per_set);
    }
    for (const Outcomes& games : rotations) {
        count_starts(batch, games, tally);
        for (std::size_t seat = 0; seat < games.own_turns.size(); ++seat)
            tally.players[seat].turns +=
                batch.sum<std::uint64_t>([&](std::size_t i) { return games.own_turns[seat][i]; });
        if (scoring.race && !scoring.uneven_turns) count_own_turns(batch, games, most_turns, tally);
    }
}

}  // namespace dicelab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicelab {

HWY_EXPORT(add_batch);

void tally_batch(Isa isa, const Scoring& scoring, std::span<const Outcomes> rotations, std::size_t size, Tally& tally) {
    DICELAB_FOR_TARGET(add_batch, isa)(scoring, rotations, size, tally);
}

}  // namespace dicelab
#endif
