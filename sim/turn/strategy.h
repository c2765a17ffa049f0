// This is what the engines of a turn game ask of a strategy.
#pragma once

#include <boost/container/static_vector.hpp>

#include "sim/turn/distribution.h"
#include "sim/turn/sheets.h"

namespace dicelab::turn {

/// A strategy is given a decision only when there are two or more choices.
struct Decision {
    const Rules& rules;
    const Standing& standing;
    std::uint32_t node;
    int points;  ///< The turn held these before the roll.
    std::uint32_t offer;
    std::span<const Choice> choices;  ///< These are the choices that the rules allow.

    // Only a strategy that has no `sight` may use these, except that a random one may use `seed`.
    std::size_t roll = 0;
    int rolls = 0;           ///< This counts the rolls of the turn, the present one included.
    std::uint32_t seed = 0;  ///< This is fixed for this decision.

    /// In a game with a sheet or a board, this has the numbers and what each of the choices changes.
    Sheets* sheets = nullptr;
};

/// Returns a key that tells apart the decisions of one turn. The limits on nodes, offers and points leave each its own
/// bits.
inline std::uint64_t key_of(const Decision& decision) {
    return std::uint64_t{decision.node} << 47 | std::uint64_t{decision.offer} << 23 |
           static_cast<std::uint64_t>(decision.points);
}

/// A sight says which parts of the standing a strategy's choices rest on.
struct Sight {
    bool own_score = false;
    bool leader = false;    ///< It sees the best of the other scores.
    bool everyone = false;  ///< It sees each score, and the place in the round.
    bool round = false;
    bool place = false;  ///< It sees its place in the round, though not every score.
    /// It heeds the target where a choice reaches it, and in a last turn where a stop would lose.
    bool catches_up = false;
    bool only_lead = false;  ///< Of its own score and the leader's, it sees only the difference.
    bool only_gaps = false;  ///< In last turns and in rounds, raising all scores alike changes nothing.

    bool single_gains = false;  ///< It can tell apart two rolls that leave the turn with the same points and memory.
    bool only_needs = false;    ///< In a race that ends at once, it plays alike on scores that need as many units.

    bool is_blind() const { return !own_score && !leader && !everyone && !round && !place; }
};

/// Standings with the same outlook have the same distribution.
using Outlook = boost::container::static_vector<int, kMostPlayers + 12>;

/// All threads share a strategy.
class Strategy {
  public:
    virtual ~Strategy() = default;

    /// Returns a place among the decision's choices.
    virtual std::size_t choose(const Decision& decision) const = 0;

    /// Returns nothing unless the standing, the turn's points and memory and the choices fix what the strategy does.
    virtual std::optional<Sight> sight() const { return std::nullopt; }

    /// Returns the reason for that in the user's terms, as a clause whose subject is the strategy.
    virtual std::string_view why_no_sight() const { return "is asked about one decision at a time"; }

    /// Returns whether it takes every choice with the same chance.
    virtual bool is_random() const { return false; }

    /// Returns about how many nanoseconds a game takes at a table of such players, by a count that is the same on every
    /// machine. It is 0 for a strategy that is quick.
    virtual double work_of_game() const { return 0; }

    /// Returns the same for its first choice in a turn with a new outlook.
    virtual double work_of_outlook() const { return 0; }

    /// Adds the part of the outlook that is not the rules' doing.
    virtual void add_to_outlook(const Rules& rules, const Standing& standing, Outlook& outlook) const;

    /// Returns the distribution if it is at hand, or null if it must be worked out from `choose`.
    virtual const Distribution* known_distribution(const Standing& /*standing*/) const { return nullptr; }

    /// Says that this standing's distribution will soon be asked for, so that it can be fetched from memory meanwhile.
    virtual void prefetch(const Standing& /*standing*/) const {}
};

/// Returns the outlook of a standing. The strategy must have a sight.
Outlook outlook_of(const Strategy& strategy, const Rules& rules, const Standing& standing);

/// Finds the allowed stop and the allowed way on with the most gain, the first listed among equals; either may be null.
struct PlainChoices {
    explicit PlainChoices(std::span<const Choice> choices);

    const Choice* stop = nullptr;
    const Choice* way_on = nullptr;
};

}  // namespace dicelab::turn
