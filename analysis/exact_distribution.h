// The exact distributions of a matchup are found by letting chance flow from turn to turn, with the scores as they are.
#pragma once

#include <functional>

#include "analysis/exact.h"
#include "sim/matchup.h"

namespace dicelab {

/// A chain of turns has a node for each position at which a turn begins, and for each way in which the game ends.
struct TurnChain {
    struct Link {
        std::uint32_t to;
        double chance;
    };

    struct Node {
        std::vector<Link> links{};
        std::vector<int> points{};  ///< An ending has these by seat, and no links.
    };

    std::vector<Node> nodes;
    std::vector<std::uint32_t> starts;  ///< These are equally likely.

    /// Counts links as they are added, and throws an InputError once there are too many.
    void count_links(std::size_t more);

  private:
    std::size_t links_ = 0;
};

/// Returns the chain of games from these states, by following every roll. `is_random` says whether a seat takes each
/// choice equally often; the others must choose by the position alone.
TurnChain chain_of_states(std::vector<std::unique_ptr<State>> starts, const Matchup& matchup,
                          const std::function<bool(int seat)>& is_random);

ExactDistribution distribution_of(const TurnChain& chain, int players, bool lowest_wins);

}  // namespace dicelab
