// This file says how a turn game stands between two turns, and how the common rules move it on.
#pragma once

#include <array>
#include <optional>

#include "base/interrupt.h"
#include "sim/outcome.h"
#include "sim/turn/rules.h"

namespace dicelab::turn {

struct Standing {
    explicit Standing(int seats) : players(seats), contenders((1U << seats) - 1) {}

    std::array<int, kMostPlayers> scores{};  ///< These are by seat.
    int players;
    int seat = 0;  ///< This seat is to play.
    /// This counts the turns so far, those that a player sat out included. It tells the round, and the place in it.
    int clock = 0;
    std::uint32_t contenders;  ///< This has a bit for each seat that can still win or, at the end, that has won.
    bool is_last_turn = false;
    int to_follow = 0;  ///< In a last turn, so many seats come after this one before the scores are compared.
    bool is_over = false;

    int score() const { return scores[seat]; }
    int seat_at(int place) const { return seat + place - (seat + place < players ? 0 : players); }
    /// Returns a score by its place in playing order, in which the mover is 0.
    int score_at(int place) const { return scores[seat_at(place)]; }
    bool contends_at(int place) const { return (contenders >> seat_at(place) & 1) != 0; }
    int round_number() const { return clock / players + 1; }
    bool is_opening() const { return clock == 0 && scores == decltype(scores){}; }
};

Standing opening_standing(const Rules& rules, int players);

/// Returns the standing with `scores` in playing order before turn number `turn` of the game, from 1. Throws an
/// InputError if the game would be over.
Standing standing_at(const Rules& rules, std::span<const int> scores, int turn);

/// Reads scores like `35,60`, and accepts only those that the rules allow.
std::vector<int> parse_scores(std::string_view text, const Rules& rules);
/// Returns the scores by seat.
std::string to_text(const Standing& standing);

/// Returns the scores in playing order, as `--from` reads them.
std::string to_text_from_mover(const Standing& standing);

/// Counts the mover's turn in `outcome`. Throws a RunError if the game has too many.
inline void count_turn(const Rules& rules, const Standing& standing, Outcome& outcome) {
    throw_if_interrupted();
    if (outcome.turns++ == kMostTurns) throw_endless_game();
    if (rules.has_uneven_turns(standing.players)) ++outcome.own_turns[standing.seat];
}

/// Moves the standing on once the mover's score has changed.
void pass_turn(const Rules& rules, Standing& standing);

/// Does the same after a turn that may have changed any score.
void pass_turn_after_moves(const Rules& rules, Standing& standing);

/// Ends the game as a choice's `finish` says.
void finish_game(const Rules& rules, Standing& standing, int finish);

[[noreturn]] void throw_score_past_limit();
/// Throws the same error for the mover's score, which may have risen only because a tie is never broken.
[[noreturn]] void throw_score_past_limit(const Rules& rules, const Standing& standing);

inline void end_turn(const Rules& rules, Standing& standing, TurnResult result) {
    int& score = standing.scores[standing.seat];
    if (score + result > kHighestScore) throw_score_past_limit(rules, standing);
    score = std::max(0, score + result);
    pass_turn(rules, standing);
}

/// Records the ending of a game that is over. Counting its turns is left to the caller.
void record_ending(const Standing& standing, Outcome& outcome);

/// Returns the best of the other scores. There must be an opponent.
int best_opponent(const Rules& rules, const Standing& standing);

/// Returns the least points that the mover can bank without being sure to lose. It is 0 except in a last turn.
int points_to_survive(const Rules& rules, const Standing& standing);

}  // namespace dicelab::turn
