#pragma once

#include <optional>
#include <span>
#include <vector>

#include "strategies/turn/expert/knowledge.h"
#include "strategies/turn/expert/lone_values.h"

namespace dicelab::turn {

/// An appraiser asks the network about positions. It belongs to one thread.
///
/// A worth is a share of the win. For one who plays alone, it is minus the turns to the target, or else the points to
/// come, which count as negative where the lowest score wins.
class Appraiser {
  public:
    explicit Appraiser(const Knowledge& knowledge);

    /// Returns the inputs of a position, and the rows that they turn on. Each lasts until the next call.
    std::span<const float> describe(const Sighting& sighting);
    std::span<const Activity> encode(const Sighting& sighting);

    /// Returns the worths by seat, of the rows that were last encoded for this standing.
    Worths worths(std::span<const Activity> active, const Standing& standing) const;
    /// Returns the worths by seat of any position, or of a game that is over.
    Worths worths(const Sighting& sighting);

    /// Returns what one who plays alone has gained between two standings. It is 0 with more players.
    float reward(const Standing& before, const Standing& after) const;

    /// Returns what it is worth to the mover to go from `before` to a position.
    float worth_of_reaching(const Standing& before, const Sighting& sighting) {
        return worths(sighting)[before.seat] + reward(before, sighting.standing);
    }

    /// All who use this appraiser count their work here.
    double work = 0;

  private:
    const Knowledge& knowledge_;
    std::optional<LoneValues> lone_values_;
    std::vector<float> numbers_;
    std::vector<std::uint32_t> changed_;
    std::vector<Activity> active_;
};

/// Returns how much of the mover's gain `seat` loses, on the guess that the others pay in proportion to their shares.
float share_of_loss(const Worths& worths, int players, int mover, int seat);

}  // namespace dicelab::turn
