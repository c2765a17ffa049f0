// The network's arithmetic on each vector target. All give the same integers.
#pragma once

#include "sim/isa.h"
#include "strategies/gioul/expert/network.h"

namespace dicelab::gioul {

struct Inference {
    /// `after` is `before` with rows switched on and off.
    void (*update)(const Weights& weights, const Sums& before, const RowChanges& changes, Sums& after);

    /// The outputs for `sums` with rows switched on and off.
    LogOdds (*evaluate)(const Weights& weights, const Sums& sums, const RowChanges& changes, const Summary& summary);

    static Inference on(Isa isa);
};

}  // namespace dicelab::gioul
