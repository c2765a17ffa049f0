// The planner plans a play as a whole. Every way to play an ordinary roll is tried; a ladder has up to millions of
// endings, so a beam keeps the most promising few after each step. Wins at once and races have exact searches.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "strategies/gioul/expert/estimator.h"

namespace dicelab::gioul {

struct Search {
    Stakes stakes{};
    std::size_t width = 1;    ///< The beam keeps so many plays.
    std::size_t endings = 1;  ///< So many endings are reported.
    bool lists_all =
        false;  ///< Endings are reported even where one is sure to be the best, or they are sure not to be.
};

struct PlannedPlay {
    Play play;  ///< It has been played to its end.
    Chances chances;
    bool is_sure = false;  ///< It wins at once or is the fastest race, so no opinion should overrule it.
};

/// A planner keeps its memory from play to play, so a thread should keep one.
class Planner {
  public:
    /// Returns the best distinct endings that the search came upon, the best first. They are valid until the next call.
    std::span<const PlannedPlay> plan(const Estimator& estimator, const Play& play, std::uint32_t turn,
                                      const Search& search);

  private:
    struct Node {
        Play play;
        Mobility mobility;
        std::uint64_t key;
    };

    /// A branch is a step from a play in the beam. The earlier wins a tie, so that no sorting algorithm has a say.
    struct Branch {
        std::int32_t score;
        std::uint16_t parent;
        Step step;
        std::uint32_t place;

        bool operator<(const Branch& other) const {
            return score != other.score ? score > other.score : place < other.place;
        }
    };

    struct Context;

    void offer_exact_play(Context& context, const Play& play);
    void list_branches(const Context& context);
    void judge_branches(const Context& context);
    void follow_best_branches(const Context& context);
    void offer_ending(const Context& context, const Play& ending, const Chances& chances, std::int32_t score);

    std::vector<Node> beam_;
    std::vector<Node> next_beam_;
    std::vector<Sums> sums_;  // There is one for each place in the beam.
    std::vector<Sums> next_sums_;
    std::vector<Branch> room_;
    std::span<Branch> branches_;  // These are the first of `room_`.
    std::vector<std::uint64_t> seen_;
    std::vector<PlannedPlay> plans_;
    std::vector<std::int32_t> plan_scores_;
};

/// Makes the steps by which `plan` goes beyond `play`.
void follow(const PlannedPlay& plan, Play& play);

}  // namespace dicelab::gioul
