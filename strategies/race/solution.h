// Best play in a race, by dynamic programming from the highest scores down.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "sim/race/matchup.h"

namespace dicelab::race {

inline constexpr int kMostSolvedPlayers = 4;

/// Rolling must gain at least this much, or the player stops.
inline constexpr double kLeastGain = 1e-12;

/// `needs` are the units that each player needs. An InputError with the size if that is past the limits.
void require_solvable_size(const Rules& rules, std::span<const int> needs);

/// A player's chance of winning after each choice.
struct Prospects {
    double stop = 0;
    double roll = 0;
};

/// Where no table is a best reply to itself, the one that regrets least is taken.
struct Regret {
    std::size_t positions = 0;
    double largest = 0;  ///< the most win chance that one decision gives up
    Scores where;
};

/// For a warning; empty if best replies cycle nowhere.
std::string describe(const Regret& regret);

class Solution {
  public:
    /// Every player maximises their own chance of winning. The rules must outlive the solution.
    static Solution optimal(const Rules& rules, int players);

    /// The first seat's best play against the other seats of `matchup`, which must be solvable and outlive this.
    static Solution best_response(const Matchup& matchup);

    const Rules& rules() const { return rules_; }
    const StopTable& table() const { return table_; }
    const Regret& regret() const { return regret_; }

    /// For each choice of a position of the table: entry k - 1 is for a turn that holds k units.
    std::vector<Prospects> prospects(std::size_t position) const;

  private:
    /// Win chances by place in the playing order.
    using Chances = std::array<double, kMostSolvedPlayers>;

    /// The chance of stopping by the units in the turn; entry 0 is the opening roll.
    using Policy = std::vector<double>;

    struct State {
        int role = 0;  // the mover's seat if the seats differ, or else 0
        std::size_t position = 0;
        friend bool operator==(const State&, const State&) = default;
    };

    /// One turn of the round that repeats for as long as everybody busts.
    struct Turn {
        State state;
        Policy policy;
        std::vector<Chances> after_banking;  // by units
        Chances banked{};                    // each way of banking, times its chance
        double banks = 0;
        Chances value{};
    };

    Solution(const Rules& rules, int players, const Matchup* matchup);

    void solve_round(State first);
    void settle_by_regret(std::span<Turn> round, const std::vector<std::vector<Policy>>& cycle);
    void set_up(Turn& turn, State state) const;
    void copy_opponents_policy(Turn& turn) const;
    void store(const Turn& turn);
    void follow_policy(Turn& turn, std::vector<double>& reached) const;
    Chances value_of_round(std::span<const Turn> round, std::size_t first) const;
    double chance_after_bust(std::span<const Turn> round, std::size_t mover) const;
    void evaluate(std::span<Turn> round) const;
    bool improve(std::span<Turn> round) const;
    double regret_of(std::span<const Turn> round) const;

    /// Goes from the longest turn down. `follow(units, prospects)` says which of the two is then taken.
    template <class Follow>
    void weigh(const Turn& turn, double after_bust, Follow follow) const;

    State next(State state) const;
    Chances chances_after(State state) const;
    std::size_t index(State state) const { return (state.role * table_.positions() + state.position) * players_; }

    const Rules& rules_;
    const Matchup* matchup_;  // null when all play optimally
    int players_;
    int roles_;
    std::size_t goal_;
    StopTable table_;
    std::vector<double> values_;  // by state and place; negative until solved
    Regret regret_;
    std::array<Turn, kMostSolvedPlayers> round_;
};

}  // namespace dicelab::race
