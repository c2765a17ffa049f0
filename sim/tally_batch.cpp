// Plain loops over columns, compiled once for each target so that the compiler vectorises them. A kernel finishes a
// game in a few dozen cycles, so tallying game by game would cost more than playing.
#include "sim/tally_batch.h"

#include <algorithm>

#include "sim/dispatch.h"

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

    /// Totals `value(outcomes, i)` within each set.
    template <class Value>
    HWY_INLINE void total(Totals& totals, Value value) const {
        const std::size_t size = size_;
        for (std::size_t i = 0; i < size; ++i) totals[i] = static_cast<std::int32_t>(value(rotations_[0], i));
        for (const Outcomes& games : rotations_.subspan(1)) {
            for (std::size_t i = 0; i < size; ++i) totals[i] += static_cast<std::int32_t>(value(games, i));
        }
    }

    /// `largest` bounds the size of each total; small ones are summed in narrow lanes.
    Moments moments(const Totals& totals, std::int64_t largest) const {
        constexpr std::int64_t kFitsNarrowSquares = 1400;  // 1024 * 1400^2 < 2^31
        constexpr std::size_t kFitsWideSquares = 256;      // 256 * (16 * kMostTurns)^2 < 2^63
        Moments result;
        if (largest <= kFitsNarrowSquares) {
            result = sum_in<std::int32_t>(totals, 0, size_);
        } else {
            for (std::size_t i = 0; i < size_; i += kFitsWideSquares) {
                result += sum_in<std::int64_t>(totals, i, std::min(size_, i + kFitsWideSquares));
            }
        }
        result.by_games = result.sum * static_cast<Wide>(rotations_.size());
        return result;
    }

    template <class Value>
    HWY_INLINE Moments moments_of(Value value, std::int64_t largest) const {
        Totals totals;
        total(totals, value);
        return moments(totals, largest);
    }

    std::uint32_t wins(const Outcomes& games, std::uint32_t seat) const {
        std::uint32_t count = 0;
        for (std::size_t i = 0; i < size_; ++i) count += games.winner[i] == seat ? 1 : 0;
        return count;
    }

    std::uint64_t turns(const Outcomes& games) const {
        std::uint64_t sum = 0;
        for (std::size_t i = 0; i < size_; ++i) sum += games.turns[i];
        return sum;
    }

  private:
    template <class Sum>
    static Moments sum_in(const Totals& totals, std::size_t begin, std::size_t end) {
        Sum sum = 0;
        Sum squares = 0;
        for (std::size_t i = begin; i < end; ++i) {
            sum += totals[i];
            squares += static_cast<Sum>(totals[i]) * totals[i];
        }
        return {sum, squares, 0};
    }

    std::span<const Outcomes> rotations_;
    std::size_t size_;
};

/// The winner of a race takes its last turn, so wins by place tell how the turns of the last round fell.
void count_own_turns(const BatchTally& batch, const Outcomes& games, Tally& tally) {
    const std::size_t players = tally.players.size();
    std::uint64_t in_whole_rounds = batch.turns(games);
    std::uint64_t in_last_round = 0;
    for (std::size_t place = players; place-- > 0;) {
        const std::size_t seat = (games.starter + place) % players;
        in_last_round += batch.wins(games, seat);
        in_whole_rounds -= in_last_round;
        tally.players[seat].turns += in_last_round;
    }
    for (auto& player : tally.players) player.turns += in_whole_rounds / players;
}

void count_points(const BatchTally& batch, std::int64_t largest, std::size_t size, Tally& tally) {
    const auto players = static_cast<std::int32_t>(tally.players.size());
    std::array<Totals, kMostPlayers> points;
    Totals everyone{};
    for (int seat = 0; seat < players; ++seat) {
        batch.total(points[seat], [seat](const Outcomes& games, std::size_t i) { return games.points[seat][i]; });
        tally.players[seat].points += batch.moments(points[seat], largest);
        for (std::size_t i = 0; i < size; ++i) everyone[i] += points[seat][i];
    }
    for (int seat = 0; seat < players; ++seat) {
        for (std::size_t i = 0; i < size; ++i) points[seat][i] = players * points[seat][i] - everyone[i];
        tally.players[seat].net_points += batch.moments(points[seat], largest * (players - 1));
    }
}

}  // namespace

void add_batch(const Scoring& scoring, std::span<const Outcomes> rotations, std::size_t size, Tally& tally) {
    const BatchTally batch(rotations, size);
    const auto per_set = static_cast<std::int64_t>(rotations.size());
    const Wide games_played = static_cast<Wide>(size) * per_set;
    tally.sets += size;
    tally.games += {games_played, games_played * per_set, games_played * per_set};
    tally.turns +=
        batch.moments_of([](const Outcomes& games, std::size_t i) { return games.turns[i]; }, per_set * kMostTurns);
    tally.first_mover_wins += batch.moments_of(
        [](const Outcomes& games, std::size_t i) { return static_cast<int>(games.winner[i]) == games.starter; },
        per_set);
    count_points(batch, per_set * scoring.most_points, size, tally);
    for (std::uint32_t seat = 0; seat < tally.players.size(); ++seat) {
        tally.players[seat].wins +=
            batch.moments_of([seat](const Outcomes& games, std::size_t i) { return games.winner[i] == seat; }, per_set);
        if (!scoring.double_wins) continue;
        tally.players[seat].double_wins += batch.moments_of(
            [seat](const Outcomes& games, std::size_t i) { return games.points[seat][i] == 2; }, per_set);
    }
    for (const Outcomes& games : rotations) {
        tally.players[games.starter].starts += size;
        tally.players[games.starter].wins_starting += batch.wins(games, games.starter);
        if (scoring.race) count_own_turns(batch, games, tally);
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
