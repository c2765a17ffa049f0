#pragma once

#include <functional>
#include <numeric>
#include <optional>
#include <vector>

#include "sim/turn/strategy.h"

namespace dicelab::turn {

/// A position is a standing as its mover sees it, less whatever a `Folding` leaves out.
struct Position {
    std::array<std::int32_t, kMostPlayers> scores{};  ///< These are in playing order.
    int players = 0;
    int clock = 0;
    int role = 0;  ///< Where seats differ, this is the mover's.
    int to_follow = 0;
    std::uint32_t contenders = 0;
    bool is_last_turn = false;

    friend bool operator==(const Position&, const Position&) = default;

    /// Returns the standing with the mover in seat 0.
    Standing standing() const;
    std::int64_t total() const { return std::accumulate(scores.begin(), scores.begin() + players, std::int64_t{0}); }
};

/// A lattice holds all the positions of a race that ends at once and in which scores only rise. A position's number is
/// made of digits: each player's *level*, which is the score in units, from the mover's up; and then the role.
struct Lattice {
    /// Returns whether the rules make such a race.
    static bool suits(const Rules& rules) { return rules.ends_at_once() && rules.graph->penalties.empty(); }

    Lattice(const Rules& rules, int its_players, bool has_roles);

    int players;
    int roles;
    int unit;
    int levels;                      ///< A player who comes to this level has won.
    std::uint32_t size_of_role = 1;  ///< This many positions have each role.

    std::uint32_t size() const { return size_of_role * roles; }
    int role_of(std::uint32_t number) const { return static_cast<int>(number / size_of_role); }
    int level_of(std::uint32_t number) const { return static_cast<int>(number % levels); }

    /// Returns the position that follows a bust. Each unit that the mover banks instead adds `step_of_banking` to it.
    std::uint32_t after_bust(std::uint32_t number) const {
        return (role_of(number) + 1) % roles * size_of_role + number % size_of_role / levels +
               level_of(number) * step_of_banking();
    }
    std::uint32_t step_of_banking() const { return size_of_role / levels; }

    Position position(std::uint32_t number) const;
    std::optional<std::uint32_t> find(const Position& position) const;
};

/// A folding says which standings are treated as the same position.
struct Folding {
    bool has_roles = false;
    bool keeps_round = false;
    bool drops_beaten = false;      ///< In last turns, a player who can no longer win counts for nothing.
    bool keeps_only_gaps = false;   ///< In last turns and in rounds, the lowest score becomes 0.
    bool keeps_only_needs = false;  ///< In a race, scores that need as many units to win are one.
    int ceiling = kNoLimit;         ///< In last turns and in rounds, all scores sink until none is above this.

    /// Keeps apart what a strategy in one of the seats tells apart.
    void suit(const Rules& rules, const Sight& sight);

    /// `role_of_seat_0` counts only with `has_roles`.
    Position fold(const Rules& rules, const Standing& standing, int role_of_seat_0 = 0) const;
};

/// Returns the folding for players who all play best.
Folding widest_folding(const Rules& rules);

/// A turn that is rarer than the solver looks can lead past all the scores that were solved. This returns the standing
/// that is played in place of such a one: the same, with its highest score lowered until it is known.
std::optional<Standing> find_stand_in(const Rules& rules, Standing near,
                                      const std::function<bool(const Standing&)>& is_known);

/// Numbers positions in the order in which they come, or else holds all those of a lattice.
class PositionIndex {
  public:
    PositionIndex() = default;
    explicit PositionIndex(const Lattice& lattice) : lattice_(lattice), size_(lattice.size()) {}

    const std::optional<Lattice>& lattice() const { return lattice_; }
    std::size_t size() const { return size_; }
    Position operator[](std::size_t number) const;
    std::optional<std::uint32_t> find(const Position& position) const;

    /// Returns the position's number, which may be new. Nothing can be added to a lattice.
    std::uint32_t add(const Position& position);

  private:
    /// A position is kept as two words for its stage of the game, and one for each score.
    using Packed = std::array<std::uint32_t, kMostPlayers + 2>;
    static Packed pack(const Position& position);
    std::size_t slot_of(const std::uint32_t* packed) const;

    std::optional<Lattice> lattice_;
    std::size_t size_ = 0;
    std::size_t width_ = 0;
    std::vector<std::uint32_t> words_;
    // This uses open addressing, since the solver looks up every result of every position. A slot holds a number
    // plus 1.
    std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(16);
};

}  // namespace dicelab::turn
