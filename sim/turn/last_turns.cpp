#include "sim/turn/last_turns.h"

#include <bit>

namespace dicelab::turn {

void LastTurns::play(const Batch& batch, Outcomes& outcomes) {
    const int players = matchup_.players();
    set_up(batch.size, outcomes);
    // Twice round the table gives every game its last turns, from whichever seat they begin.
    for (int turn = 0; turn < 2 * players - 1; ++turn) play_seat((outcomes.starter + turn) % players, batch, outcomes);
    for (std::size_t game = 0; game < batch.size; ++game) {
        const Standing& standing = standings_[game];
        if (!standing.is_over) {
            finish(game, batch, outcomes);
            continue;
        }
        for (int seat = 0; seat < players; ++seat) outcomes.points[seat][game] = standing.scores[seat];
        outcomes.winner[game] = std::countr_zero(standing.contenders);
        if (!outcomes.tied.empty()) outcomes.tied[0][game] = standing.tied_seats();
    }
}

void LastTurns::set_up(std::size_t size, Outcomes& outcomes) {
    const Rules& rules = matchup_.rules();
    const int players = matchup_.players();
    standings_.assign(size, matchup_.start(outcomes.starter));
    for (std::size_t game = 0; game < size; ++game) {
        Standing& standing = standings_[game];
        const int turns = static_cast<int>(outcomes.turns[game]);
        for (int place = 0; std::cmp_less(place, outcomes.own_turns.size()); ++place)
            outcomes.own_turns[standing.seat_at(place)][game] = (turns + players - 1 - place) / players;
        if (turns == 0) continue;
        for (int seat = 0; seat < players; ++seat)
            standing.scores[seat] = static_cast<int>(outcomes.points[seat][game]);
        standing.seat = standing.seat_at((turns - 1) % players);
        standing.clock += turns - 1;
    }
    for (std::size_t game = 0; game < size; ++game) {
        if (outcomes.turns[game] > 0) end_turn(rules, standings_[game], 0);
    }
}

void LastTurns::play_seat(int seat, const Batch& batch, Outcomes& outcomes) {
    std::size_t count = 0;
    for (std::size_t game = 0; game < batch.size; ++game) {
        games_[count] = game;
        count += static_cast<std::size_t>(standings_[game].seat == seat) & (standings_[game].is_over ? 0U : 1U);
    }
    const std::span games(games_.data(), count);
    turns_.size = 0;
    for (const std::uint32_t game : games) {
        if (outcomes.turns[game] == kMostTurns) throw_endless_game();
        turns_.add(standings_[game], batch.sets[game], outcomes.turns[game]++);
        if (!outcomes.own_turns.empty()) ++outcomes.own_turns[seat][game];
    }
    const std::span<const TurnResult> results = batch_player_.play(matchup_.player(seat), batch, turns_);
    for (std::size_t i = 0; i < count; ++i) end_turn(matchup_.rules(), standings_[games[i]], results[i]);
}

/// A tie is broken in one game at a time, so that one which never ends is soon refused.
void LastTurns::finish(std::size_t game, const Batch& batch, Outcomes& outcomes) const {
    Outcome outcome = outcomes[game];
    matchup_.finish(standings_[game], batch.key_of(batch.sets[game]), outcome);
    outcomes.set(game, outcome);
}

}  // namespace dicelab::turn
