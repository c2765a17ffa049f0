// A report needs to know more of its games than who won.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "sim/histograms.h"
#include "sim/tally.h"

namespace dicelab {

/// The leader is looked at after each tenth of a game but the last.
inline constexpr int kPartsOfGame = 10;

struct LeadersFate {
    std::uint64_t games = 0;  ///< So many games had a sole leader then.
    std::uint64_t wins = 0;   ///< That player won so many of them, alone or in a tie.
};

/// Observations are sums over games that were watched turn by turn. The first seat starts them all.
struct Observations {
    explicit Observations(int players) : wins(players) {}

    std::uint64_t games = 0;
    std::vector<Moments> wins;  ///< Each seat's wins are in the units of kWholeWin.
    Moments level_endings;
    Moments turns;
    Histogram lengths;
    Histogram margins;  ///< These are by how far the winner ends ahead of the next best.
    std::array<LeadersFate, kPartsOfGame> leaders{};
    Moments busts;  ///< Its `by_games` counts turns in place of games.
    Moments lead_changes;
    Moments comebacks;
    Moments decisions;
    Moments rolls;
    Moments rolls_and_decisions;
    std::uint64_t games_for_decisions = 0;

    bool can_bust = false;
    bool can_end_level = false;
    bool can_have_comeback = true;

    void add_moves(int its_rolls, int its_decisions);
    Observations& operator+=(const Observations& other);
};

/// Follows the lead through one game after another.
class Observer {
  public:
    explicit Observer(Observations& sums) : sums_(sums) {}

    /// Begins a game. `scores` are by seat, and `sign` is 1 if the highest score leads, or else -1.
    void begin(std::span<const int> scores, int sign);
    /// Notes who leads. It is called after each turn, or after each round where scores mean little in between.
    void look_at(std::span<const int> scores);
    void count_bust() { ++busts_; }
    /// Ends the game. `was_level` says whether the scores were level before a rule on ties settled it.
    void end(const Outcome& outcome, std::span<const int> scores, bool was_level);

  private:
    Observations& sums_;
    int sign_ = 1;
    std::vector<std::uint32_t> leaders_;  // The start and each look have a mask, with a bit for each seat.
    std::uint32_t last_sole_leader_ = 0;
    int lead_changes_ = 0;
    int busts_ = 0;
};

/// Calls `watch` for each set from 0 up to `games`, on all threads, and adds up what it saw.
Observations observe_games(int players, std::uint64_t games,
                           const std::function<void(std::uint64_t set, Observer&, Observations&)>& watch);

}  // namespace dicelab
