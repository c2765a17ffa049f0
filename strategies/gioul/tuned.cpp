#include "strategies/gioul/linear.h"

namespace dicelab::gioul {

/// The same as docs/examples/weights.csv. docs/strategies.md has the command that found them.
Weights tuned_weights() {
    return {
        {kPointsHeld, 1},
    };
}

}  // namespace dicelab::gioul
