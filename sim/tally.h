// A tally is what is kept of the games played. Everything is an integer and merging is addition, so the order in which
// games are played cannot change a result.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace dicelab {

__extension__ using Wide = __int128;

/// Holds sums over sets of a quantity x that is totalled within each set.
struct Moments {
    Wide sum = 0;
    Wide squares = 0;
    Wide by_games = 0;  ///< This sums x times the games in the set, which vary when sets hold matches.

    void add_set(Wide x, Wide games) { *this += {x, x * x, x * games}; }

    Moments& operator+=(const Moments& other) {
        sum += other.sum;
        squares += other.squares;
        by_games += other.by_games;
        return *this;
    }

    friend bool operator==(const Moments&, const Moments&) = default;
};

struct PlayerTally {
    Moments wins;
    Moments points;
    Moments net_points;  ///< These are multiplied by the number of opponents, to stay whole.
    Moments double_wins;
    Moments match_wins;
    Wide turns = 0;  ///< These are counted in races only.
    Wide starts = 0;
    Wide wins_starting = 0;

    PlayerTally& operator+=(const PlayerTally& other);
    friend bool operator==(const PlayerTally&, const PlayerTally&) = default;
};

/// A whole win has this many units, the least common multiple of 1 to 16, so that every share of a tie is whole.
inline constexpr std::int32_t kWholeWin = 720'720;

/// Holds a player's results in games that can be tied. `PlayerTally::wins` then counts only outright wins.
struct TieTally {
    Moments ties;    ///< This counts the games in which the player shared the win.
    Moments shares;  ///< This counts wins and parts of wins, in the units of kWholeWin.

    friend bool operator==(const TieTally&, const TieTally&) = default;
};

struct Tally {
    std::uint64_t sets = 0;
    Moments games;
    Moments first_mover_wins;
    Moments turns;
    std::vector<PlayerTally> players;
    /// These are by seat, with a last one for whoever started. A game without ties has none.
    std::vector<TieTally> ties;

    /// In a job with a rival, this is the first seat's merit minus that of the rival's first seat.
    std::optional<Moments> lead;

    explicit Tally(int seats = 0) : players(seats) {}

    Tally& operator+=(const Tally& other);
    friend bool operator==(const Tally&, const Tally&) = default;
};

}  // namespace dicelab
