// The value network of a turn game says what a position is worth to each player.
//
//     rows that are on, each with a weight -> sums -> a smooth rectifier -> a share of the win for each place
//
// The first sums are left as they are, so that each input can also act on the shares directly. One who plays alone has
// a single output, which is no share. All sums are made in one order, so every CPU computes the same floats.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/isa.h"
#include "sim/outcome.h"
#include "strategies/adam.h"

namespace dicelab::turn {

/// This holds a number for each player.
using Worths = std::array<float, kMostPlayers>;

struct Activity {
    std::uint32_t row;
    float weight;
};

/// The width of any rows is a multiple of this.
inline constexpr int kTileWidth = 32;

/// Adds up the rows that are active, each times its weight.
void sum_rows(const Floats& rows, std::span<const Activity> active, std::span<float> sums);

struct ValueNetwork {
    static constexpr int kWidest = 256;

    ValueNetwork() = default;
    /// `isa` changes the speed and never a result.
    ValueNetwork(std::size_t row_count, int its_width, int its_outputs, Isa isa = Isa::best());

    int width = 0;
    int outputs = 0;
    Floats rows;
    Floats heads;  ///< Each output has a weight for each sum.

    int linear_sums() const { return outputs > 8 ? 16 : 8; }
    Worths evaluate(std::span<const Activity> active) const { return evaluate_(*this, active); }
    /// Adds the gradient of the cross-entropy, or of Huber's loss for a single output. Returns the first output's
    /// error.
    float add_gradient(std::span<const Activity> active, const Worths& target, ValueNetwork& gradient) const {
        return add_gradient_(*this, active, target, gradient);
    }

  private:
    Worths (*evaluate_)(const ValueNetwork&, std::span<const Activity>) = nullptr;
    float (*add_gradient_)(const ValueNetwork&, std::span<const Activity>, const Worths&, ValueNetwork&) = nullptr;
};

}  // namespace dicelab::turn
