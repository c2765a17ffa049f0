#pragma once

#include <cstring>
#include <functional>
#include <optional>
#include <vector>

#include "sim/turn/strategy.h"

namespace dicelab::turn {

inline constexpr int kMostSolvedSeats = 4;

/// A standing as its mover sees it, less whatever a `Folding` leaves out.
struct Position {
    std::array<std::int32_t, kMostSolvedSeats> scores{};  ///< in playing order
    std::uint32_t clock : 23 = 0;
    std::uint32_t role : 2 = 0;  ///< the mover's seat, if seats differ
    std::uint32_t is_last_turn : 1 = 0;
    std::uint32_t to_follow : 2 = 0;
    std::uint32_t contenders : 4 = 0;

    /// With the mover in seat 0.
    Standing standing(int players) const;
    std::int64_t total() const { return std::int64_t{scores[0]} + scores[1] + scores[2] + scores[3]; }

    /// By its bytes, which is much quicker than by its members.
    friend bool operator==(const Position& a, const Position& b) {
        static_assert(sizeof a == sizeof a.scores + sizeof(std::uint32_t));
        return std::memcmp(&a, &b, sizeof a) == 0;
    }
};

/// Which standings are taken for one.
struct Folding {
    bool has_roles = false;
    bool keeps_round = false;
    bool drops_beaten = false;     ///< in last turns, who can no longer win counts for nothing
    bool keeps_only_gaps = false;  ///< in last turns and in rounds, the lowest score becomes 0
    int ceiling = kNoLimit;        ///< there too, all scores sink until the highest is no more than this

    /// Keeps apart what a strategy in one of the seats tells apart.
    void suit(const Rules& rules, const Sight& sight);

    /// `role_of_seat_0` counts only with `has_roles`.
    Position fold(const Rules& rules, const Standing& standing, int role_of_seat_0 = 0) const;
};

/// For players who all play best.
Folding widest_folding(const Rules& rules);

/// A turn that is rarer than the solver looks can lead past all the scores that were solved. This returns the standing
/// that is played in place of such a one: the same, with its highest score lowered until it is known.
std::optional<Standing> find_stand_in(const Rules& rules, Standing near,
                                      const std::function<bool(const Standing&)>& is_known);

/// Numbers positions in the order in which they come.
class PositionIndex {
  public:
    std::size_t size() const { return positions_.size(); }
    const Position& operator[](std::size_t number) const { return positions_[number]; }

    std::optional<std::uint32_t> find(const Position& position) const;
    /// Its number, new or old.
    std::uint32_t add(const Position& position);

  private:
    std::size_t slot_of(const Position& position) const;

    std::vector<Position> positions_;
    // Open addressing, since the solver looks up every result of every position.
    std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(16);  // numbers plus 1
};

}  // namespace dicelab::turn
