// A transcript is one game or match of a run, played again turn by turn.
#pragma once

#include <cstdint>
#include "analysis/csv.h"
#include "sim/schedule.h"
#include "strategies/game.h"

namespace dicelab {

struct Transcript {
    std::vector<std::vector<int>> roll_off;  ///< These are the rounds of the roll-off, if there was one.
    std::vector<Replay> games;
    MatchScore match;  ///< This is the score after the last game.
};

/// Replays the game or match of a run that has this index, counted from 0.
Transcript replay_entry(const Matchup& matchup, const Schedule& schedule, std::uint64_t index);

/// Plays a game on the given dice, with the first seat to start. Throws an InputError if the dice do not fit the game.
Transcript replay_dice(const Matchup& matchup, std::uint64_t seed, const std::string& dice);

void write_transcript_csv(const Transcript& transcript, const MatchupFacts& facts, const RowSink& rows);
std::string transcript_text(const Transcript& transcript, const MatchupFacts& facts);

}  // namespace dicelab
