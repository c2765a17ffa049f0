// Where only the score lasts, a turn can be played exactly once each of its results has a worth. That takes too long
// for every turn of every game, so the expert keeps a repertoire of turns that it has solved, and picks the one whose
// results are worth most where it stands.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "sim/turn/distribution.h"
#include "strategies/resources.h"
#include "strategies/turn/exact/turn_optimizer.h"
#include "strategies/turn/expert/value_network.h"

namespace dicelab::turn {

/// An aim says what the results of a turn are worth to a player on some score.
struct Aim {
    struct Knot {
        TurnResult result;
        float worth;
    };

    int score = 0;
    std::vector<Knot> knots;  ///< These rise by result. A result between two has a worth between theirs.

    double worth(TurnResult result) const;
};

/// A tactic is the best play of one turn for an aim.
struct Tactic {
    Aim aim;
    TurnValues values;
    DrawTable draws;
    std::vector<float> chances;  ///< Each of the repertoire's results has one.
};

class Repertoire {
  public:
    /// Returns an empty repertoire, or null if a turn of the game is too large to solve, or has no bound.
    static std::unique_ptr<Repertoire> of(std::shared_ptr<const Rules> rules, int players, Resources& resources);
    Repertoire(std::shared_ptr<const Rules> rules, int players, std::shared_ptr<const Circuit> circuit, int horizon);

    /// Returns all that a turn can end with, in rising order.
    const std::vector<TurnResult>& results() const { return results_; }
    std::size_t size() const { return tactics_.size(); }
    /// Large turns leave room for fewer tactics.
    std::size_t capacity() const { return capacity_; }
    const Tactic& operator[](std::size_t place) const { return *tactics_[place]; }

    /// Returns the aim of the best mean points.
    Aim aim_of_points() const;
    std::unique_ptr<TurnOptimizer> make_optimizer() const {
        return std::make_unique<TurnOptimizer>(turn_, *rules_->graph);
    }
    Stakes stakes_of(const Aim& aim) const;
    /// Solves up to `TurnOptimizer::kTurnsAtOnce` turns. The second function counts the work of that.
    std::vector<std::shared_ptr<const Tactic>> solve(std::span<const Aim> aims, TurnOptimizer& optimizer) const;
    double work_of_solving() const { return turn_.work; }

    /// Puts a tactic in place of another, or at the end.
    void put(std::size_t place, std::shared_ptr<const Tactic> tactic);
    /// Gives each tactic its mean, for results whose worths are the weights of their rows.
    void weigh(std::span<const Activity> worths, Floats& means) const;

  private:
    std::shared_ptr<const Rules> rules_;
    UnrolledTurn turn_;
    std::vector<TurnResult> results_;
    std::size_t capacity_;
    std::vector<std::shared_ptr<const Tactic>> tactics_;
    Floats chances_;  // These are by result and tactic.
};

}  // namespace dicelab::turn
