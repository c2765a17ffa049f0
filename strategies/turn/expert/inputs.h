// The inputs are the numbers that the network is told about a position, from the side of the player who rolls next.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/turn/rules.h"
#include "sim/turn/standing.h"
#include "strategies/turn/exact/positions.h"

namespace dicelab::turn {

/// This says how far the expert works a turn out by itself before it asks the network.
enum class Method : std::uint8_t {
    turns,   ///< It plans whole turns. Only the score lasts, and the network judges standings.
    stages,  ///< It works out each stage, and the network judges where that ends.
    steps,   ///< The network judges what each choice leads to.
};

/// This is what the inputs of a game rest on besides its rules.
struct Senses {
    Method method = Method::steps;
    std::uint8_t reads = 0;  ///< These bits of `Reads` say whether the seat and the round matter.
    bool has_lone_values = false;
};

/// This is a position just before a roll.
struct Sighting {
    const Standing& standing;
    std::span<const int> numbers{};
    std::uint32_t node = Graph::kOpening;
    int points = 0;
};

/// Inputs of one kind, such as the same number on each sheet, share their range.
struct InputKind {
    std::uint32_t number;
    bool is_amount;
};

class Inputs {
  public:
    Inputs(const Rules& rules, int players, const Senses& senses);

    const Senses& senses() const { return senses_; }
    const Folding& folding() const { return folding_; }
    const std::vector<InputKind>& kinds() const { return kinds_; }

    /// Writes a number for each kind. Each is 0 where it has its first value, or means nothing. `lone_values` are by
    /// place, if the senses have them.
    void describe(const Sighting& sighting, std::span<const float> lone_values, std::span<float> numbers) const;

  private:
    template <class Add>
    void list(const Sighting& sighting, std::span<const float> lone_values, Add add) const;

    const Rules* rules_;
    int players_;
    Senses senses_;
    Folding folding_;
    std::vector<InputKind> kinds_;
};

}  // namespace dicelab::turn
