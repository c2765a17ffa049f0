// Everything that decides a result, as plain values. Threads, vector target and file names are not part of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/job.h"
#include "strategies/game.h"

namespace dicelab {

struct MatchupPlan {
    Lineup lineup;
};

struct Plan {
    std::vector<MatchupPlan> matchups;
    Schedule schedule{};
    std::uint64_t entries = 0;  ///< games or matches in each matchup
    double confidence = 0.95;
};

/// A plan with what has been played of it.
struct Study {
    Plan plan;
    std::vector<MatchupFacts> facts{};
    std::vector<Progress> progress{};
};

/// An InputError if the game cannot be played in this way.
void check_schedule(const Schedule& schedule, const MatchupFacts& facts);

/// Checks every matchup and makes its strategies. Fills in the study's facts, with nothing played yet.
std::vector<Job> prepare_jobs(Study& study, const Keep& keep, Workshop& workshop);

}  // namespace dicelab
