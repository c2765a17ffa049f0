#pragma once

#include <string>

#include "sim/turn/standing.h"

namespace dicelab::turn {

/// Sorts mistakes by what was done, and by how the game stood.
class MistakeKinds {
  public:
    static constexpr int kActs = 4;
    static constexpr int kStages = 5;
    static constexpr int kCount = kActs * kStages;

    /// `margin` is the lead that counts as clear.
    MistakeKinds(const Rules& rules, int players, int margin) : rules_(rules), players_(players), margin_(margin) {}

    int kind_of(const Standing& standing, const Choice& chosen, const Choice& best) const;
    /// Returns a name such as `stops too early when behind by 20 or more`.
    std::string name(int kind) const;

  private:
    enum Stage : std::uint8_t { kLastTurn, kBehind, kAhead, kNearTarget, kOtherwise };

    Stage stage_of(const Standing& standing) const;
    std::string describe(Stage stage) const;

    const Rules& rules_;
    int players_;
    int margin_;
};

}  // namespace dicelab::turn
