// The planner plans a play as a whole. Every way to play an ordinary roll is tried; a ladder has up to millions of
// endings, so a beam keeps the most promising few after each step.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "strategies/gioul/expert/estimator.h"

namespace dicelab::gioul {

struct Search {
    Goal goal = Goal::wins;
    std::size_t width = 1;    ///< The beam keeps so many plays.
    std::size_t endings = 1;  ///< So many endings are reported.
};

struct PlannedPlay {
    Play play;  ///< It has been played to its end.
    Chances chances;
};

/// A planner keeps its memory from play to play, so a thread should keep one.
class Planner {
  public:
    /// Returns the best distinct endings that the search came upon, the best first. They are valid until the next call.
    std::span<const PlannedPlay> plan(const Estimator& estimator, const Play& play, std::uint32_t turn,
                                      const Search& search);

  private:
    struct Node {
        Node(const Play& its_play, const Mobility& its_mobility, std::uint64_t its_key, std::size_t its_parent)
            : play(its_play), mobility(its_mobility), key(its_key), parent(its_parent) {}

        Play play;
        Mobility mobility;
        std::uint64_t key;
        std::size_t parent;  ///< This is the parent's place in the beam.
        RowChanges changes;  ///< These lead from the parent to this node.
        LogOdds log_odds{};
    };

    /// Ranks a node in a list. The lower place wins a tie, so that no sorting algorithm has a say.
    struct Rank {
        std::int32_t score;
        std::uint32_t place;

        bool operator<(const Rank& other) const {
            return score != other.score ? score > other.score : place < other.place;
        }
    };

    struct Context;

    void expand(const Context& context);
    void select(const Context& context, std::size_t width);
    std::int32_t score(const Context& context, Node& node) const;
    void offer_ending(const Context& context, Node& node);

    std::vector<Node> beam_;
    std::vector<Node> children_;
    std::vector<Sums> sums_;  // There is one for each place in the beam.
    std::vector<Sums> next_sums_;
    std::vector<Rank> ranks_;
    std::vector<std::uint64_t> seen_;
    std::vector<PlannedPlay> plans_;
    std::vector<std::int32_t> plan_scores_;
};

/// Makes the steps by which `plan` goes beyond `play`.
void follow(const PlannedPlay& plan, Play& play);

}  // namespace dicelab::gioul
