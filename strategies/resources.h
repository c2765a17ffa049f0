// Resources are what the strategies of one run share while they are made.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "base/cache.h"
#include "base/errors.h"
#include "base/input_files.h"
#include "base/text_file.h"
#include "sim/isa.h"
#include "strategies/entrant.h"

namespace dicelab {

struct BotSettings {
    double timeout = 10;             ///< A bot has so many seconds for each answer.
    bool are_found_at_once = false;  ///< A bot whose program is not there is refused before any game.

    /// If this is set, it hears each question to a bot or plugin, as a line of the protocol, and the answer.
    std::function<void(const std::string& question, int answer)> on_answer;
};

/// Records what making the strategies has shown of a game, as far as a release has changed the games that have it.
struct GameTraits {
    bool measures_gaps = false;          ///< Its file takes the length of a list with gaps.
    bool solves_slow_loop = false;       ///< Best play was found for a turn with a loop that is seldom left.
    bool breaks_ties_by_points = false;  ///< Best play takes a choice for its points, among equal chances of winning.
    bool has_cycling_replies = false;    ///< Best replies cycle in a race that ends at once.
    bool table_sees_place = false;       ///< A table has the columns `opponent` and `turn`, under ending=round.
};

inline constexpr std::uint64_t kUsualMostPositions = 10'000'000;

struct Resources {
    InputFiles files;
    Cache cache;
    Warnings warnings;
    Warnings notes;  ///< These belong to the summary, such as what an expert was measured against.
    Isa isa = Isa::best();
    BotSettings bots;
    Guests guests;
    GameTraits traits;
    std::uint64_t most_positions = kUsualMostPositions;  ///< A game with a sheet or a board is solved up to this size.

    /// Lets go of what was read and made, so that each strategy ends with the last matchup that plays it.
    void release() {
        cache.clear();
        files.forget_bytes();
    }
};

}  // namespace dicelab
