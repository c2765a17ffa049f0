// This is best play in a game with a sheet or a board: everybody's, or the first seat's against given strategies.
#pragma once

#include "sim/turn/matchup.h"
#include "strategies/turn/lasting/exploration.h"

namespace dicelab::turn {

/// A value is a share of the win. For one who plays alone, it is minus the turns to the target, or else the points to
/// come, which count as negative where the lowest score wins.
class SheetSolution {
  public:
    /// Solves the game from `start` on, or reads that from the cache. Throws a TooLargeToSolve past the limit,
    /// or if it `must_be_quick` and has to work long.
    SheetSolution(std::shared_ptr<const Rules> rules, const State& start, std::uint64_t most_positions,
                  bool must_be_quick = false);

    /// Finds the first seat's best response to the others, who must all have a sight.
    SheetSolution(const Matchup& matchup, std::uint64_t most_positions);

    const Rules& rules() const { return *rules_; }
    const Stages& stages() const { return stages_; }
    const Keying& keying() const { return keying_; }

    bool is_quick() const { return is_quick_; }
    /// Returns the value of the start to its mover.
    double first_value() const { return values_[0]; }

    /// Returns the value to its mover of the position with this key, if it has been solved.
    std::optional<double> value_of(std::string_view key) const {
        const std::optional<std::uint32_t> position = table_.find(key);
        return position ? std::optional(values_[*position * width()]) : std::nullopt;
    }

    /// Gives each cell its worth to the mover, in the position that an expansion with this keying has gone to. Returns
    /// false if play from there can leave the solution.
    bool weigh(Expansion& expansion, std::vector<double>& worths) const;

    /// Calls `use` with each position in which best play is to move, in a fixed order, and with the worths of its
    /// cells.
    void for_each_position(const std::function<void(Expansion&, std::span<const double> worths)>& use) const;

  private:
    class Solver;

    Exploration explore() const;
    void solve();
    /// Tries the moves, and follows the exits that count. Returns the chances of the cells if a given strategy moves.
    std::vector<double> expand(Expansion& expansion) const;

    /// With two players, what one does not win the other does, so one value is enough.
    std::size_t width() const { return keying_.players > 2 ? keying_.players : 1; }
    double first_guess() const { return keying_.players == 1 ? 0 : 1.0 / keying_.players; }
    std::string encode() const;
    void decode(std::string_view bytes);

    std::shared_ptr<const Rules> rules_;
    std::vector<State> starts_;
    Matchup::Players opponents_;  // These are by seat. There are none if everybody plays best.
    std::uint64_t most_positions_;
    bool must_be_quick_ = false;
    bool is_quick_ = false;
    Stages stages_;
    Keying keying_;
    PositionTable table_;
    std::vector<double> values_;        // Each position has those of its players in playing order.
    std::vector<std::uint8_t> stalls_;  // Each position has 1 if play may stall there.
};

}  // namespace dicelab::turn
