// One game or match of a run, played again turn by turn.
#pragma once

#include <cstdint>
#include "analysis/csv.h"
#include "sim/schedule.h"
#include "strategies/game.h"

namespace dicelab {

struct Transcript {
    std::vector<std::vector<int>> roll_off;  ///< its rounds, if there was one
    std::vector<Replay> games;
    int match_to = 0;
    Match match;
};

/// `index` counts from 0.
Transcript replay_entry(const Matchup& matchup, const Schedule& schedule, std::uint64_t index);

/// The first seat starts. An InputError if the dice do not fit the game.
Transcript replay_dice(const Matchup& matchup, std::uint64_t seed, const std::string& dice);

void write_transcript_csv(const Transcript& transcript, const MatchupFacts& facts, const RowSink& rows);
std::string transcript_text(const Transcript& transcript, const MatchupFacts& facts);

inline void write_transcript_text(const Transcript& transcript, const MatchupFacts& facts, OutputFile& file) {
    file.write(transcript_text(transcript, facts));
}

}  // namespace dicelab
