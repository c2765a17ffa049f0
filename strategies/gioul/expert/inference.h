// This file does the network's arithmetic on each vector target. All targets give the same integers.
#pragma once

#include <cstdint>
#include <span>

#include "sim/isa.h"
#include "strategies/gioul/expert/network.h"

namespace dicelab::gioul {

using RowSpan = std::span<const std::uint16_t>;

struct Inference {
    /// `after` is `before` with rows switched on and off.
    void (*update)(const NetworkWeights& weights, const Sums& before, RowSpan on, RowSpan off, Sums& after);

    /// Returns the outputs for `sums` with rows switched on and off, and fills in the `units` that give them.
    LogOdds (*evaluate)(const NetworkWeights& weights, const Sums& sums, const RowChanges& changes,
                        const Summary& summary, const Head& head, HiddenUnits& units);

    static Inference on(Isa isa);
};

}  // namespace dicelab::gioul
