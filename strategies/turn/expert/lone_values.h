#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "strategies/turn/expert/inputs.h"
#include "strategies/turn/lasting/sheet_solution.h"

namespace dicelab::turn {

/// This looks up what each player's sheet would be worth to one who plays alone. It belongs to one thread.
class LoneValues {
  public:
    explicit LoneValues(const SheetSolution& solution);

    /// Returns the values by place. They last until the next call.
    std::span<const float> of(const Sighting& sighting);

  private:
    /// A seat's sheet seldom changes between two calls.
    struct Latest {
        std::vector<int> numbers;
        int round = 0;
        float value = 0;
    };

    float look_up(const Sighting& sighting, int place, int round);

    const SheetSolution& solution_;
    const Rules& rules_;
    Expansion expansion_;
    std::vector<int> numbers_;
    Sheets sheets_;
    std::array<Latest, kMostPlayers> latest_;
    std::array<float, kMostPlayers> values_{};
};

}  // namespace dicelab::turn
