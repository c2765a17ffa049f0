// A solution is best play in a turn game. It keeps the values and a distribution for each position, and works out
// single choices when asked.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "sim/turn/player.h"
#include "strategies/turn/exact/scope.h"
#include "strategies/turn/exact/turn_optimizer.h"

namespace dicelab::turn {

/// Holds a value for each place in the playing order: the chance of winning, with shares of ties. For one who plays
/// alone it is minus the turns that are still to come; or the points still to come, and minus those if the lowest wins.
using Values = std::array<double, kMostPlayers>;

/// Holds all that solving finds, by position.
struct Findings {
    PositionIndex positions;
    std::size_t players = 0;
    std::vector<double> values;                   ///< Each position has one for each player.
    std::vector<BestDistribution> distributions;  ///< These are empty where an opponent moves.
    /// These say at how many positions best replies go round in a circle, and by how much their values then disagree.
    std::uint64_t unsettled = 0;
    double disagreement = 0;

    std::span<double> values_at(std::size_t position) { return {&values[position * players], players}; }
    std::span<const double> values_at(std::size_t position) const { return {&values[position * players], players}; }
};

/// A transition is what comes of one result of a turn.
struct Transition {
    std::optional<Position> next;  ///< There is none if the game is over.
    int seats_on = 0;              ///< The next mover sits so many seats after this one.
    Values at_once{};
    double weight = 1;  ///< The next position's values count with this weight.
};

class Solution {
  public:
    using Opponents = std::vector<std::shared_ptr<const Player>>;

    /// A lattice is much quicker to solve, but it also has positions that no game comes to.
    enum class Listing : std::uint8_t { lattice_if_it_suits, reachable };

    /// Only sets out the work, or refuses it with an InputError. Without `opponents` everybody plays best. With them,
    /// by seat, seat 0 plays the best response, and any seat may start.
    Solution(std::shared_ptr<const Rules> rules, std::shared_ptr<const Circuit> circuit, const Standing& start,
             Opponents opponents = {}, Listing listing = Listing::lattice_if_it_suits);

    const Rules& rules() const { return *rules_; }
    const Standing& start() const { return start_; }
    const Scope& scope() const { return scope_; }
    const UnrolledTurn& turn() const { return turn_; }
    const Opponents& opponents() const { return opponents_; }
    Standing standing_of(std::uint32_t position) const { return findings.positions[position].standing(); }

    Transition transition(const Standing& standing, int role, TurnResult result) const;
    /// The transition's next position must have been found.
    Values values_after(const Transition& transition) const;
    Stakes stakes_of(std::uint32_t position) const;

    /// Finds the position of a standing in which one who plays best is to move.
    std::optional<std::uint32_t> find(const Standing& standing) const;
    /// Finds the same position or else the nearest, since an opponent may play a turn that lies past the horizon.
    std::uint32_t nearest(const Standing& standing) const;

    /// Calls `use` with the turn values of each position, in the order given.
    void for_each_turn(std::span<const std::uint32_t> positions,
                       const std::function<void(std::uint32_t, const TurnValues&)>& use) const;
    /// Returns the turn values of a position. Each thread keeps its latest, for the next decision of the same turn.
    std::shared_ptr<const TurnValues> turn_values_at(std::uint32_t position) const;
    /// Says which positions this thread will ask for next, so that several are worked out at once. None ends that.
    void expect(std::vector<std::uint32_t> positions) const;

    /// Returns warnings that say where the solution is not exact.
    std::vector<std::string> warnings() const;

    Findings findings;

  private:
    std::shared_ptr<const Rules> rules_;
    Standing start_;
    Opponents opponents_;
    bool is_lattice_;
    Scope scope_;
    UnrolledTurn turn_;

    struct Latest {
        std::unique_ptr<TurnOptimizer> optimizer;
        std::uint32_t position = 0;
        std::shared_ptr<const TurnValues> values;
        std::vector<std::uint32_t> expected;
        std::vector<std::uint32_t> weighed;  ///< These positions are in the optimizer's lanes.
    };
    Latest& latest_of_thread() const;
    mutable std::mutex latest_mutex_;
    mutable std::map<std::thread::id, Latest> latest_;
};

/// Returns the strategy that plays a solution.
std::shared_ptr<const Strategy> make_best_play(std::shared_ptr<const Solution> solution);

}  // namespace dicelab::turn
