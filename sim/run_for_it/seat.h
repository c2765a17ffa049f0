// A seat presents any strategy of a turn game in the form that the dice and the kernel of Run For It need.
#pragma once

#include <mutex>

#include "sim/run_for_it/coin.h"
#include "sim/run_for_it/stop_table.h"
#include "sim/turn/player.h"

namespace dicelab::run_for_it {

Rules own_rules(const turn::Rules& rules);

/// A question is a player's choice between stopping and rolling on, after a roll has taken the run from `run_before` to
/// `run`.
struct StopQuestion {
    std::span<const int> scores;  ///< These are in playing order, the player's own first.
    std::uint32_t turn;           ///< This counts from 0 at the beginning of play.
    int run_before;
    int run;
};

/// A seat is shared by all threads, and by the matchups of a sweep that have the same start.
class Seat {
  public:
    Seat(std::shared_ptr<const turn::Rules> rules, std::shared_ptr<const turn::Player> player,
         const turn::Standing& start);

    bool stops(const StopQuestion& question, Coin& coin) const;

    /// The strategy is asked about every position at the first call.
    const LanePolicy& lane_policy() const;

  private:
    /// This is the place in the turn graph at which a question is asked.
    struct Place {
        std::uint32_t node = 0;
        std::uint32_t offer = 0;
    };

    turn::Standing standing_of(std::span<const int> scores, std::uint32_t turn) const;
    bool ask(const turn::Standing& standing, int run_before, int run, std::uint32_t seed) const;
    std::optional<Chain> stops_at(std::span<const int> scores, const turn::Sight& sight) const;
    LanePolicy make_lane_policy() const;

    std::shared_ptr<const turn::Rules> turn_rules_;
    std::shared_ptr<const turn::Player> player_;
    const turn::Strategy& strategy_;
    Rules rules_;
    turn::Standing start_;
    std::array<std::array<Place, kDice>, kDice> places_{};  // The indices are the run before and the run after.

    mutable std::mutex mutex_;
    mutable std::atomic<bool> has_policy_{false};
    mutable LanePolicy policy_;
    mutable std::optional<StopTable> table_;
};

}  // namespace dicelab::run_for_it
