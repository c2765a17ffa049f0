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

    /// A stop may end the game: in favour of the best score, or of the player at this place in playing order.
    static constexpr std::int16_t kNoFinish = -2;
    static constexpr std::int16_t kBestScoreWins = -1;
    std::int16_t finish = kNoFinish;

    bool is_otherwise = false;  ///< The move is offered only if nothing else in its list is allowed.

    /// In a graph's offer, this may be a place in `Graph::moves`. The position then decides what the choice is.
    static constexpr std::int32_t kPlain = -1;
    std::int32_t move = kPlain;

    bool is_move() const { return move != kPlain; }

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
    /// This counts the branches of the whole graph, those of a node from the likeliest, which then share cache lines.
    std::uint32_t number = 0;
    double chance = 0;
    int least_stop = kHighestScore;  ///< No stop of the offer gains less.
    int most_gain = 0;               ///< No choice of the offer gains more.
};

/// A node is a kind of turn, given by all that the turn remembers just before a roll.
struct Node {
    std::vector<int> memory;
    std::uint32_t pool = 0;
    std::vector<std::uint32_t> wordings{};  ///< There is one for each roll.
    std::vector<Face> kept{};  ///< These dice lie from the roll before, and are part of every roll of the pool.

    // These follow from the rest.
    std::vector<Branch> branches{};
    std::vector<std::uint32_t> branch_of_roll{};
    double bust_chance = 0;  ///< This is the chance of a bust before the next decision.
    std::uint32_t rank = 0;  ///< This is its place in `Graph::order`.
};

/// This says where a move is found: it is an item of the list that `choices` gives for a node and a roll.
struct MoveSource {
    std::uint32_t node;
    std::uint32_t roll;
    int item;
    std::string name;
    /// This is the first move that is the same but for the kind of turn. They answer alike unless they go on.
    std::int32_t twin;
};

/// The graph of a game with a sheet or a board grows as play finds new kinds of turn. It then has room set aside, so
/// that nothing moves while other threads read it, and it has none of the figures that rest on the whole turn.
struct Graph {
    static constexpr std::uint32_t kOpening = 0;

    std::vector<std::string> memory_names;
    std::vector<Pool> pools;
    std::vector<Offer> offers;
    std::vector<Wording> wordings;
    std::vector<Node> nodes;
    std::vector<MoveSource> moves;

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

    /// Groups the rolls of a node by their offers.
    void gather_branches(std::uint32_t node);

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
    /// Does the same for one of the choices on offer. Moves may share a name, and each later one then gets a number.
    std::string name_among(std::uint32_t node, std::size_t roll, std::span<const Choice> choices,
                           std::size_t place) const;
};

/// Writes a turn's memory like `dice=6 run=0`.
std::string memory_text(std::span<const std::string> names, std::span<const int> memory);

}  // namespace dicelab::turn
