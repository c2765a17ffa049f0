// A graph describes one turn of a game: each kind of turn has its rolls, and each roll has its choices. The points of
// the turn are no part of it, which keeps it small.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/outcome.h"
#include "sim/turn/pool.h"

namespace dicelab::turn {

/// This is the limit on each number that a turn remembers, and on its negative.
inline constexpr int kLargestRemembered = 1'000'000'000;

/// This is what a turn does to the score: the points banked, 0 for a bust, or minus a penalty.
using TurnResult = int;

struct Choice {
    enum class Kind : std::uint8_t { stop, go_on, bust };

    Kind kind = Kind::bust;
    int gain = 0;
    int penalty = 0;
    std::uint32_t next = 0;   ///< `go_on` leads to this node.
    std::uint32_t place = 0;  ///< This is its place in its offer.

    bool stops() const { return kind == Kind::stop; }
    bool goes_on() const { return kind == Kind::go_on; }
    /// Returns the result of a choice that ends a turn which held `points` before it.
    TurnResult result(int points) const { return stops() ? points + gain : -penalty; }

    // NOLINTNEXTLINE(modernize-use-nullptr): it misreads the generated comparison
    friend auto operator<=>(const Choice&, const Choice&) = default;
};

inline const std::vector<std::string> kChoiceKinds{"stop", "go_on", "bust"};

/// An offer lists the choices after a roll, in the file's order, each effect once. Many rolls share one.
using Offer = std::vector<Choice>;

/// A wording is an offer with the names that the file gave its choices.
struct Wording {
    std::uint32_t offer = 0;
    /// These are by choice, and empty where none was given. The list may be empty too.
    std::vector<std::string> names;

    friend bool operator<(const Wording& a, const Wording& b) {
        return std::tie(a.offer, a.names) < std::tie(b.offer, b.names);
    }
};

/// A branch stands for all the rolls of a node that have one offer.
struct Branch {
    std::uint32_t offer;
    double chance;
};

/// A node is a kind of turn, given by all that the turn remembers just before a roll.
struct Node {
    std::vector<int> memory;
    std::uint32_t pool = 0;
    std::vector<std::uint32_t> wordings{};  ///< There is one for each roll.

    // These follow from the rest.
    std::vector<Branch> branches{};
    double bust_chance = 0;  ///< This is the chance of a bust before the next decision.
    std::uint32_t rank = 0;  ///< This is its place in `Graph::order`.
};

struct Graph {
    static constexpr std::uint32_t kOpening = 0;

    std::vector<std::string> memory_names;
    std::vector<Pool> pools;
    std::vector<Offer> offers;
    std::vector<Wording> wordings;
    std::vector<Node> nodes;

    // These follow from the rest.
    /// This sorts the nodes so that going on without a gain leads forwards, but for loops.
    std::vector<std::uint32_t> order;
    std::vector<int> penalties;  ///< These are the distinct ones above 0, ascending.
    int unit = 1;                ///< This divides every gain, and every penalty but "all".
    int most_gain = 0;
    std::optional<int> most_points;  ///< A turn can hold this many. There is none if they have no bound.
    std::size_t branches = 0;

    /// Fills in what follows from the rest.
    void complete();

    /// Returns a node from which no choices lead to the end of the turn, if there is any.
    std::optional<std::uint32_t> endless_node() const;

    /// Returns whether any roll leaves a player more than one choice.
    bool has_choices() const {
        return std::any_of(offers.begin(), offers.end(), [](const Offer& offer) { return offer.size() > 1; });
    }

    const Pool& pool_of(std::uint32_t node) const { return pools[nodes[node].pool]; }
    std::uint32_t offer_after(std::uint32_t node, std::size_t roll) const {
        return wordings[nodes[node].wordings[roll]].offer;
    }

    /// Returns the first roll that leads to this offer. The node must have one.
    std::size_t first_roll_with(std::uint32_t node, std::uint32_t offer) const {
        std::size_t roll = 0;
        while (offer_after(node, roll) != offer) ++roll;
        return roll;
    }
    /// Returns the file's name for a choice, or else one that says what it does. The names after one roll differ.
    std::string name_of(std::uint32_t node, std::size_t roll, const Choice& choice) const;
};

/// Writes a turn's memory like `dice=6 run=0`.
std::string memory_text(std::span<const std::string> names, std::span<const int> memory);

}  // namespace dicelab::turn
