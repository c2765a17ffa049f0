#pragma once

#include "sim/turn/walk.h"

namespace dicelab::turn {

/// A turn that somebody other than a strategy plays, a roll and a choice at a time.
class OpenTurn {
  public:
    /// The rules must outlive it.
    OpenTurn(const Rules& rules, const Standing& standing)
        : graph_(rules.graph.get()), limits_(rules, standing.score()) {}

    const Pool& pool() const { return graph_->pool_of(node_); }
    std::uint32_t node() const { return node_; }
    int points() const { return points_; }
    const std::vector<Step>& steps() const { return steps_; }
    bool is_over() const { return !steps_.empty() && !(steps_.back().choice && steps_.back().choice->goes_on()); }

    /// Those that the rules allow after a roll of the pool.
    Offer choices(std::size_t roll) const;
    std::string name_of(std::size_t roll, const Choice& choice) const { return graph_->name_of(node_, roll, choice); }
    /// By its name, or by a beginning that only it has. An InputError lists the choices.
    Choice find_choice(std::size_t roll, std::string_view typed) const;

    /// None if there is none: a bust.
    void take(std::size_t roll, const std::optional<Choice>& choice);

  private:
    const Graph* graph_;
    Limits limits_;
    std::uint32_t node_ = Graph::kOpening;
    int points_ = 0;
    std::vector<Step> steps_;
};

}  // namespace dicelab::turn
