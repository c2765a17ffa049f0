#pragma once

#include <cstdint>
#include <span>

#include "strategies/turn/expert/knowledge.h"

namespace dicelab::turn {

/// A descent moves a network towards its targets. Its parameters are not the rows but the steps from each knot of a
/// scale to the next, so that what is learned about one value of a number carries over to those beyond it.
class Descent {
  public:
    /// This is all that changes in learning.
    struct Memory {
        Floats parameters;
        Floats mean;
        Floats mean_square;
    };

    /// Gives the knowledge a network of small random weights. It must outlive this.
    Descent(Knowledge& knowledge, std::uint64_t seed, Isa isa);

    /// Returns the error of the first output.
    float add_example(std::span<const Activity> active, const Worths& target) {
        return knowledge_.network.add_gradient(active, target, gradient_);
    }
    /// Takes one step on the examples since the last.
    void step(float rate);
    /// Sets the network from the parameters.
    void write_network();

    Memory of_rows;
    Memory of_heads;
    double decayed = 1;  ///< This is Adam's decay to the power of the steps so far.

  private:
    Knowledge& knowledge_;
    ValueNetwork gradient_;
    Isa isa_;
};

}  // namespace dicelab::turn
